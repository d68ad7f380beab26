"""scikit-learn's `fit` on arrays, or on a CSV with `pandas.read_csv` included in the timing."""

import numpy as np
import pandas as pd

from benchmarks.fit_process import serve_requests
from benchmarks.peers.estimators import create_estimator, get_weight_vectors


def prepare_training(path, options, csv_engine=None):
    def read_csv():
        frame = pd.read_csv(path, engine=csv_engine)
        labels = frame.pop("label")
        return frame, labels

    if not csv_engine:
        with np.load(path) as arrays:
            dataset = arrays["X"].copy(), arrays["y"].copy()

    def train():
        return create_estimator(options).fit(*(read_csv() if csv_engine else dataset))

    return train, lambda model: {"vectors": get_weight_vectors(model).tolist()}


serve_requests(prepare_training)
