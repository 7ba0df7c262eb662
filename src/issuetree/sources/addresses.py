"""Which URLs and network addresses may be fetched."""

import ipaddress
import socket

import httpx

from issuetree.errors import InputError

_LONGEST_URL = 4_000
_TRANSLATED = ipaddress.ip_network("64:ff9b::/96")  # NAT64: the last 32 bits are an IPv4 address


def web_url(url: str | httpx.URL) -> httpx.URL:
    """Raises InputError unless it is a well-formed http or https URL."""
    try:
        parsed = httpx.URL(url)
        is_web = parsed.scheme in ("http", "https") and parsed.host and "%" not in parsed.host
        is_web = is_web and 0 < (parsed.port or 1) < 65536
        if is_web and len(str(parsed)) <= _LONGEST_URL:
            return parsed
    except (httpx.InvalidURL, ValueError):
        pass
    raise InputError(f"{str(url)[:200]!r} is not an http or https URL")


def without_password(url: str) -> str:
    """For messages and lists."""
    parsed = web_url(url)
    return str(parsed.copy_with(userinfo=b"")) if parsed.userinfo else url


def resolve(url: httpx.URL) -> list[str]:
    """The host's addresses; none if it is unknown."""
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _TRANSLATED else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            ip = inner
        elif ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def is_plainly_private(url: httpx.URL) -> bool:
    """What can be told without asking DNS."""
    try:
        return not is_public(url.host)
    except ValueError:
        return url.host.rstrip(".").rpartition(".")[2] == "localhost"
