"""mlpack's perceptron, which keeps one weight vector per class, even for two classes."""

import mlpack
import numpy as np

from benchmarks.fit_process import serve_requests


def prepare_training(path, options):
    with np.load(path) as arrays:  # mlpack would copy arrays that don't own their memory.
        X, y = arrays["X"].copy(), arrays["y"].astype(np.uint64)

    def train():
        return mlpack.perceptron(
            training=X, labels=y, max_iterations=options["max_epochs"], check_input_matrices=True
        )

    def describe_result(result):
        model = result["output_model"].get_cpp_params()["PerceptronModel"]
        classes = model["map"].ravel()
        weights = model["p"]["weights"].reshape(len(classes), -1)
        vectors = np.column_stack((weights, model["p"]["biases"].ravel()))[classes.argsort()]
        return {"vectors": (vectors[1:] if len(classes) == 2 else vectors).tolist()}

    return train, describe_result


serve_requests(prepare_training)
