"""The dashboard and the HTTP API."""

from issuetree.web.app import create_app

__all__ = ["create_app"]
