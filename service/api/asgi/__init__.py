"""The ASGI application around Flask: reads bodies, and serves cached predictions directly."""
