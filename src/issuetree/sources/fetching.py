"""HTTP requests, bounded in time and size, that connect only to addresses that have been checked."""

import socket
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from issuetree.errors import InputError
from issuetree.sources import addresses, limits

USER_AGENT = "issuetree (news reader)"
TIMEOUT_S = 15.0
_SILENCES_IN_ALL = 4  # a whole fetch may take this many time-outs, so a server that drips bytes is cut off too
_MOST_REDIRECTS = 8
_MOST_ADDRESSES = 3


class FetchError(InputError):
    """A URL gave no content."""

    def __init__(self, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after  # seconds

    @property
    def may_pass(self) -> bool:
        """Whether a later try could succeed."""
        return not isinstance(self, RefusedError) and (self.status is None or self.status == 429 or self.status >= 500)


class RefusedError(FetchError):
    """The URL may not be fetched, or its content is too large, so trying again won't help."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int  # 2xx or 304
    content: bytes  # as sent, so possibly gzipped
    charset: str | None
    headers: httpx.Headers
    url: str  # after redirects
    private_host: str | None  # the host, if it is on a private network


def fetch(
    url: str,
    *,
    allow_private: bool,
    direct: bool = False,
    limit: int = limits.DOCUMENT_BYTES,
    headers: dict[str, str] | None = None,
    body: bytes | None = None,
    timeout: float = TIMEOUT_S,
    deadline: float | None = None,
) -> Reply:
    """Get a URL, or post a `body` to it, which follows no redirect.

    Even with `allow_private`, a public address can't redirect to a private one.

    `direct` ignores the environment's proxy, which would look the host up again for itself. `timeout` is the longest
    silence, and `deadline` the seconds allowed in all.
    """
    target = addresses.web_url(url)
    named_host = target.host if allow_private else None
    end = time.monotonic() + (deadline or _SILENCES_IN_ALL * timeout)
    for _ in range(_MOST_REDIRECTS + 1):
        found = addresses.resolve(target)
        is_private = addresses.is_plainly_private(target) or not all(map(addresses.is_public, found))
        if is_private and not allow_private:
            raise RefusedError(f"{target.host} is a private address, which this request may not reach")
        allow_private = is_private and not any(map(addresses.is_public, found))
        proxy = None if direct or is_private else _proxy_for(target)
        if not found and not (proxy and target.host == named_host):
            raise FetchError(f"unknown host {target.host}")
        with _exchange(target, found, proxy, headers or {}, body, timeout, end) as reply:
            if body is not None or not reply.has_redirect_location:
                content = _content(reply, limit)
                private_host = target.host if allow_private else None
                return Reply(
                    reply.status_code, content, reply.charset_encoding, reply.headers, str(target), private_host
                )
        try:
            target = addresses.web_url(target.join(reply.headers["location"]))
        except (ValueError, httpx.InvalidURL) as error:
            raise RefusedError(f"redirected to an unusable address: {error}") from error
    raise FetchError(f"redirected over {_MOST_REDIRECTS} times")


@contextmanager
def _exchange(
    url: httpx.URL,
    found: list[str],
    proxy: str | None,
    headers: dict[str, str],
    body: bytes | None,
    timeout: float,
    end: float,
) -> Iterator[httpx.Response]:
    sent = {"Host": url.netloc.decode(), "User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip"} | headers
    targets = [url] if proxy else [url.copy_with(host=address) for address in found[:_MOST_ADDRESSES]]
    try:
        with ExitStack() as stack:
            extensions = {"sni_hostname": url.raw_host.decode(), "trace": stack.enter_context(_cut_off_at(end))}
            client = stack.enter_context(httpx.Client(transport=_transport(proxy), timeout=timeout, trust_env=False))
            for target in targets:
                request = client.build_request(
                    "GET" if body is None else "POST",
                    target,
                    content=body,
                    headers=httpx.Headers(sent, encoding="utf-8"),
                    extensions=extensions,
                )
                try:
                    reply = client.send(request, stream=True)
                    break
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    if target is targets[-1]:
                        raise
            stack.callback(reply.close)
            yield reply
        if time.monotonic() >= end:  # a reply of no stated length looks whole when it is cut off
            raise httpx.ReadTimeout("")
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        timed_out = isinstance(error, httpx.TimeoutException) or time.monotonic() >= end
        raise FetchError("timed out" if timed_out else str(error) or type(error).__name__) from error


@contextmanager
def _cut_off_at(end: float) -> Iterator[Callable[[str, dict[str, Any]], None]]:
    """An httpcore trace hook that shuts the connection at the deadline, whatever is being waited for."""

    def shut(connection: socket.socket) -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    def on_event(event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            connection = stack.enter_context(details["return_value"].get_extra_info("socket").dup())
            timer = threading.Timer(end - time.monotonic(), shut, [connection])
            timer.daemon = True
            stack.callback(timer.cancel)
            timer.start()

    with ExitStack() as stack:
        yield on_event


def _content(reply: httpx.Response, limit: int) -> bytes:
    if not reply.is_success and reply.status_code != httpx.codes.NOT_MODIFIED:
        cause = f"HTTP {reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
        raise FetchError(cause, reply.status_code, _seconds_to_wait(reply.headers.get("retry-after", "")))
    stated = reply.headers.get("content-length", "")
    content = bytearray()
    if not (stated.isdecimal() and int(stated) > limit):
        for block in reply.iter_raw():
            content += block
            if len(content) > limit:
                break
        else:
            return bytes(content)
    raise RefusedError(f"the reply is over {limits.in_megabytes(limit)}")


def _seconds_to_wait(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _transport(proxy: str | None) -> httpx.BaseTransport:
    """A new one for each request: a connection made to an address for one host must not serve another."""
    try:
        return httpx.HTTPTransport(verify=_certificates(), proxy=proxy)
    except (ValueError, ImportError) as error:
        raise RefusedError("the proxy named in the environment is not an http or https one") from error


_certificates = cache(httpx.create_ssl_context)
