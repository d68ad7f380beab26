"""Setup shared by the peer servers: the address, and a model trained on `./rows.npz`."""

import gc
import os

import numpy as np

from benchmarks.peers.estimators import create_estimator

HOST, PORT = "127.0.0.1", int(os.environ["PORT"])


def train_model():
    with np.load("rows.npz") as data:
        model = create_estimator({"max_epochs": int(data["epochs"])}).fit(data["X"], data["y"])
    gc.freeze()  # Excludes imported modules from garbage collection, which lowers p99 latency.
    return model
