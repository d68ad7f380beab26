"""The perceptron rule: training, replay and prediction. No HTTP, no SQL."""

from service.learning.config import MAX_EPOCHS, Arithmetic, TrainingConfig, TrainingOptions
from service.learning.exact.weights import ExactWeights
from service.learning.model import Model
from service.learning.problem import Problem, build_problem
from service.learning.replay import Cycle, Replay, Step, Trace
from service.learning.trainer import Trainer, TrainingResult

__all__ = [
    "MAX_EPOCHS",
    "Arithmetic",
    "Cycle",
    "ExactWeights",
    "Model",
    "Problem",
    "Replay",
    "Step",
    "Trace",
    "Trainer",
    "TrainingConfig",
    "TrainingOptions",
    "TrainingResult",
    "build_problem",
]
