"""Authentication and authorization."""

from urllib.parse import urlsplit

from service.api.routing import Request
from service.common import AuthenticationError, ForbiddenError
from service.operations.services import Services
from service.settings import is_loopback
from service.store import CacheEntry, keys

_PROXY_HEADERS = frozenset(
    ["forwarded", "via", "x-real-ip", "true-client-ip", "cf-connecting-ip"]
    + [f"x-forwarded-{suffix}" for suffix in ("for", "host", "port", "prefix", "proto", "server")]
)
_HINT = "Create one with `perceptron key create`, and send it as `Authorization: Bearer KEY`."


def authorize_request(request: Request, scope: str | None) -> str:
    """Returns the caller's space. Raises unless the caller has `scope`, or None for any key."""
    if _is_keyless(request.services):
        _check_local(request)
        return keys.DEFAULT_SPACE
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise AuthenticationError(f"This service needs a key. {_HINT}")
    grant = _find_grant(request.services, keys.hash_key(key.strip()))
    if scope and scope not in grant.scopes:
        raise ForbiddenError(f"This key lacks the scope `{scope}`.")
    return grant.space


def _is_keyless(services: Services) -> bool:
    def load_entry() -> CacheEntry:
        is_keyless = services.settings.binds_loopback and not keys.has_keys(services.database)
        return CacheEntry(is_keyless, keys.TOPIC)

    return services.cache.get_or_load("keyless", load_entry)


def _find_grant(services: Services, digest: str) -> keys.Grant:
    def load_entry() -> CacheEntry:
        if (grant := keys.find_grant(services.database, digest)) is None:
            raise AuthenticationError("This key is unknown, or has been revoked.")
        return CacheEntry(grant, keys.TOPIC)

    return services.cache.get_or_load(digest, load_entry)


def _is_loopback_host(host_header: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host_header}").hostname)
    except ValueError:
        return False


def _check_local(request: Request) -> None:
    """With no key to check, the request must come directly from a program on this machine."""
    headers = request.headers
    host = headers.get("host", "")
    is_same_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
    if not (is_loopback(request.peer) and _is_loopback_host(host)):
        cause = "a request for another host name, or from another machine"
    elif not is_same_origin or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        cause = "a request made by another site's page"
    elif not _PROXY_HEADERS.isdisjoint(headers):
        cause = "a request that came through a proxy"
    elif request.http_version == "1.0":
        cause = "HTTP/1.0, which may be the only sign of an nginx proxy"
    else:
        return
    raise ForbiddenError(f"This service has no keys yet, so it rejects {cause}. {_HINT}")
