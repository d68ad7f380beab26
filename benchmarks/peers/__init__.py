"""The peer programs. Each runs in a virtual environment built from a file in `requirements/`."""
