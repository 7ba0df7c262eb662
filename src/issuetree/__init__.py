"""Follow the news by issue: a live tree of issues, stories and events."""

import importlib
from typing import Any

# Loaded on first use, so that `import issuetree` and `issuetree --help` stay quick.
_HOMES = {
    "open": "news",
    "News": "news",
    "Node": "node",
    "Article": "article",
    "Problem": "article",
    "Lexicon": "text.lexicon",
    "IssueClusterer": "clusterer",
    "read": "sources",
    "keywords": "describe.phrases",
    "summarize": "describe.summary",
    "label_centres": "describe.centre_labels",
    "topics": "describe.topics",
    "evaluate": "evaluation",
    "check_comments": "comments",
    "IssueTreeError": "errors",
    "InputError": "errors",
    "LimitError": "errors",
    "NotFoundError": "errors",
    "StoreError": "errors",
    "MissingExtraError": "errors",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
