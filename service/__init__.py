"""A REST service that trains, stores and serves perceptrons."""

import os

# Processes share the cores already, and BLAS threads would not survive a fork. NumPy reads these
# variables on import, so they are set before any other module of the package runs.
for _library in ("OPENBLAS", "MKL", "OMP"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
