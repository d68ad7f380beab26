"""The use cases, one function each. No HTTP: they take and return the service's own types."""
