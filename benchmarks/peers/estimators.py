"""scikit-learn's perceptron, configured to follow the service's rule with `tie="mistake"`."""

import numpy as np
from sklearn.linear_model import Perceptron, SGDClassifier


def create_estimator(options):
    """Disable the stopping criterion, which would cost time and end the run early."""
    common_params = {"max_iter": options["max_epochs"], "tol": None, "shuffle": "order" in options}
    if options.get("keep") == "average":
        rule_params = {
            "loss": "perceptron",
            "penalty": None,
            "learning_rate": "constant",
            "eta0": 1,
        }
        return SGDClassifier(average=True, **rule_params, **common_params)
    return Perceptron(**common_params)


def get_weight_vectors(model):
    return np.column_stack((model.coef_, model.intercept_))
