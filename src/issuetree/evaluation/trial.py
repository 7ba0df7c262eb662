"""One method with its settings, run on a store that is thrown away."""

import gc
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from issuetree.article import Article
from issuetree.engine import methods
from issuetree.engine.methods.spec import parse_method
from issuetree.engine.scratch import ScratchTree
from issuetree.text.lexicon import Lexicon
from issuetree.text.word import Memo

_WARM_UP_ARTICLES = 30


@dataclass(frozen=True)
class Trial:
    name: str  # as it was typed
    method: str
    settings: dict[str, Any]
    lexicon: Lexicon | None

    def tree(self, **changes: Any) -> ScratchTree:
        return ScratchTree(self.method, self.settings | changes, self.lexicon)

    def warm_up(self, articles: Sequence[Article]) -> None:
        """Load the code and dictionaries, and forget the words that earlier trials analysed, so that times compare."""
        with self.tree() as tree:
            for _ in range(2):
                tree.add(articles[:_WARM_UP_ARTICLES])
        for cache in gc.get_objects():
            if type(cache) is Memo:
                cache.clear()


def trials(names: str | Sequence[str], words: str | os.PathLike[str] | None, lexicon: Lexicon | None) -> list[Trial]:
    """Check them all before any runs. `words` is the model for word-clusters, where it names none of its own."""
    found = []
    for name in [names] if isinstance(names, str) else names:
        method, settings = parse_method(name)
        if words and method == "word-clusters":
            settings.setdefault("words", os.fspath(words))
        methods.build(method, settings)
        found.append(Trial(name, method, settings, lexicon))
    return found
