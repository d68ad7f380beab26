"""Evaluates a finished run or a set of predictions: metrics, separability and a summary."""
