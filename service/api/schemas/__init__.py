"""The request and response schemas, from which the OpenAPI document is generated."""
