"""Digests of requests, which tell a repeat with an idempotency key from a different request."""

import hashlib
from typing import Any

import orjson

from service.common import InvalidInputError

_MAX_KEY_LENGTH = 255


def compute_digest(key: str | None, name: str | None, fields: Any, *arrays: Any) -> str | None:
    """None without a key. Digests are stored, so a request must keep its digest across releases.

    It covers the parsed request, since a form's bytes differ each time that it is sent.
    """
    if key is None:
        return None
    if not (0 < len(key) <= _MAX_KEY_LENGTH and key.isprintable()):
        raise InvalidInputError(
            f"A key has 1 to {_MAX_KEY_LENGTH} printable characters.", "/Idempotency-Key"
        )
    digest = hashlib.sha256(orjson.dumps([name, fields, [array.shape for array in arrays]]))
    for array in arrays:
        digest.update(array)
    return digest.hexdigest()
