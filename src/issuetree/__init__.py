"""Follow the news by issue: a live tree of issues, stories and events."""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Loaded on first use, so that `import issuetree` and `issuetree --help` stay quick.
_HOMES = {
    "Article": "article",
    "Problem": "article",
    "IssueClusterer": "clusterer",
    "check_comments": "comments",
    "label_centres": "describe.centre_labels",
    "keywords": "describe.phrases",
    "summarize": "describe.summary",
    "topics": "describe.topics",
    "DaskWorkers": "engine.remote",
    "InputError": "errors",
    "IssueTreeError": "errors",
    "LimitError": "errors",
    "MissingExtraError": "errors",
    "NotFoundError": "errors",
    "StoreError": "errors",
    "evaluate": "evaluation",
    "News": "news",
    "open": "news",
    "Node": "node",
    "read": "sources",
    "Lexicon": "text.lexicon",
    "View": "view",
}

if TYPE_CHECKING:
    from issuetree.article import Article as Article
    from issuetree.article import Problem as Problem
    from issuetree.clusterer import IssueClusterer as IssueClusterer
    from issuetree.comments import check_comments as check_comments
    from issuetree.describe.centre_labels import label_centres as label_centres
    from issuetree.describe.phrases import keywords as keywords
    from issuetree.describe.summary import summarize as summarize
    from issuetree.describe.topics import topics as topics
    from issuetree.engine.remote import DaskWorkers as DaskWorkers
    from issuetree.errors import InputError as InputError
    from issuetree.errors import IssueTreeError as IssueTreeError
    from issuetree.errors import LimitError as LimitError
    from issuetree.errors import MissingExtraError as MissingExtraError
    from issuetree.errors import NotFoundError as NotFoundError
    from issuetree.errors import StoreError as StoreError
    from issuetree.evaluation import evaluate as evaluate
    from issuetree.news import News as News
    from issuetree.news import open as open
    from issuetree.node import Node as Node
    from issuetree.sources import read as read
    from issuetree.text.lexicon import Lexicon as Lexicon
    from issuetree.view import View as View
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
