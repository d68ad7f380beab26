"""The process tree of `perceptron serve` and `perceptron worker`."""
