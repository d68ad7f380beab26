"""The service's training, timed like the peers': from parsed rows to final weights."""

import numpy as np

from benchmarks.fit_process import serve_requests
from service.common.limits import Limits
from service.learning.config import TrainingOptions
from service.learning.problem import build_problem
from service.learning.trainer import Trainer
from service.tables.table import Table


def prepare_training(path, options):
    with np.load(path) as arrays:
        X, y = arrays["X"].copy(), arrays["y"].copy()
    limits = Limits()

    def train():
        trainer = Trainer(build_problem(Table(X, y), TrainingOptions(**options), limits))
        trainer.train()
        return trainer.get_result()

    def describe_result(result):
        return {
            "vectors": result.model.weights.tolist(),
            "epochs": result.epoch_count,
            "cycled": result.cycle is not None,
            "arithmetic": "exact" if result.model.exact_weights else "float64",
        }

    return train, describe_result


serve_requests(prepare_training)
