"""The HTTP layer: routes, schemas, access control and serialization."""
