"""The views. Each parses its request, calls an operation and serializes the result.

Importing this package registers every route.
"""

from service.api.routes import (  # noqa: F401
    grading,
    inference,
    models,
    monitoring,
    pages,
    plots,
    predicting,
    runs,
    training,
)
