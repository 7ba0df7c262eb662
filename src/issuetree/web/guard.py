"""What a request must pass before any route sees it: its host, its origin, the token and the size of its body."""

import hmac
import ipaddress
import re
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache

from starlette.exceptions import HTTPException
from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from issuetree.errors import InputError
from issuetree.sources.limits import MB, in_megabytes
from issuetree.web.replying import failure

SHORTEST_TOKEN = 12
BODY_BYTES = 1 * MB
LARGER_BODIES = {
    "/api/articles": 32 * MB,
    "/api/comments": 32 * MB,
    "/api/comments/check": 8 * MB,
    "/api/feeds/import": 8 * MB,
    "/api/uploads": 500 * MB,
}

_OPEN_TO_ALL = ("/api/health", "/api/session", "/static/")
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:]+))(?::[0-9]+)?")
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]

Headers = dict[str, str]


class Access:
    """The token, and the cookie that stands for it in a browser."""

    def __init__(self, token: str | None) -> None:
        if token is not None and not re.fullmatch(rf"[!-~]{{{SHORTEST_TOKEN},}}", token):
            raise InputError(f"A token needs at least {SHORTEST_TOKEN} ASCII characters, and no spaces.")
        self.token = token
        # Cookies ignore ports, so each server on a machine needs a name of its own.
        self.cookie_name = f"issuetree-{self._signed('name')[:8]}"
        self.cookie_value = self._signed("session")

    def accepts(self, token: str) -> bool:
        return self.token is None or _same(token, self.token)

    def admits(self, headers: Headers) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":  # all that most feed readers can send
            with suppress(ValueError):
                given = b64decode(given).decode().partition(":")[2]
        cookie = cookie_parser(headers.get("cookie", "")).get(self.cookie_name, "")
        return self.accepts(given.strip()) or _same(cookie, self.cookie_value)

    def _signed(self, purpose: str) -> str:
        return hmac.new((self.token or "").encode(), purpose.encode(), "sha256").hexdigest()


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *_HEADERS]}
            await send(message)

        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        limit = LARGER_BODIES.get(scope["path"], BODY_BYTES)
        refusal = self._refusal(scope, headers, limit)
        if refusal and refusal.status_code == 401 and _is_for_a_page(scope):
            scope = {**scope, "path": "/login"}
        elif refusal:
            return await failure(refusal.status_code, refusal.detail, refusal.headers)(scope, receive, send_guarded)
        return await self._app(scope, _limited(receive, limit), send_guarded)

    def _refusal(self, scope: Scope, headers: Headers, limit: int) -> HTTPException | None:
        has_token = self._access.token is not None
        if not has_token and not _is_local(scope, headers):
            return HTTPException(403, "Without a token, this server answers only at localhost, and through no proxy.")
        if _is_from_another_site(headers) and not _is_a_followed_link(scope, headers):
            return HTTPException(403, "Pages of other sites may not use this server.")
        if has_token and not scope["path"].startswith(_OPEN_TO_ALL) and not self._access.admits(headers):
            challenge = 'Basic realm="issuetree"' if scope["path"].endswith(".atom") else "Bearer"
            return HTTPException(401, "Send `Authorization: Bearer TOKEN`.", {"WWW-Authenticate": challenge})
        length = headers.get("content-length", "")
        return _too_large(limit) if length.isdecimal() and int(length) > limit else None


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _is_local(scope: Scope, headers: Headers) -> bool:
    """A site that points its own name at 127.0.0.1 still sends that name as the host."""
    host = _HOST.fullmatch(headers.get("host", ""))
    is_proxied = "x-forwarded-for" in headers or "forwarded" in headers
    client = scope.get("client")
    return bool(host and is_loopback(host[1] or host[2]) and not is_proxied and (not client or is_loopback(client[0])))


def _is_from_another_site(headers: Headers) -> bool:
    """Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses; elsewhere Origin has to tell."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2].lower() != headers.get("host", "").lower()


def _is_a_followed_link(scope: Scope, headers: Headers) -> bool:
    return _is_for_a_page(scope) and headers.get("sec-fetch-dest") == "document"


def _is_for_a_page(scope: Scope) -> bool:
    return bool(scope["method"] == "GET" and not scope["path"].startswith(("/api/", "/openapi.json")))


def _limited(receive: Receive, limit: int) -> Receive:
    """For bodies that don't state their length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise _too_large(limit)
        return message

    return counted


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"The body is over {in_megabytes(limit)}. Send it in parts, or use `issuetree add`.")


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
