"""Every node's label, headline, key phrases and summary: made on first ask, then cached in the store.

They depend on the stored articles alone. Reading from the cache imports no analyser and no NumPy.
"""

import json
import zlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain
from sqlite3 import Connection
from typing import Any

from issuetree.store import descriptions as stored
from issuetree.store import settings
from issuetree.store.database import Database, get_setting
from issuetree.store.descriptions import Draft, NodeRow
from issuetree.store.memo import Memo
from issuetree.text.lexicon import Lexicon

METHOD = 9  # raise it when descriptions change, so that stores drop the cached ones
_PLAIN_LABELS = 3  # a draft's last labels: its best headline, the next best, and its first label with a date
_RIVALS = 40  # a label is told apart from those of this many of the largest siblings
_UNKEPT = Memo(1)  # drafts that a busy store had no turn for; during a stream of adds, that is all of them
_MOST_UNKEPT = 20_000


@dataclass(frozen=True, slots=True)
class Caption:
    label: str
    headline: str
    headline_key: int


@dataclass(frozen=True, slots=True)
class SummarySentence:
    text: str
    article_id: str | int
    source: str | None
    url: str | None
    published: datetime | None  # the sentence's "today" and "on Monday" are as of then


@dataclass(frozen=True, slots=True)
class Digest:
    keywords: list[str]
    keyphrases: list[str]
    summary: list[SummarySentence]


class Descriptions:
    """Describes nodes, by the articles published up to `until` if that is given.

    Each method leaves out the ids that are not nodes or have no such article.
    """

    def __init__(self, database: Database, until: float | None = None) -> None:
        self._database = database
        self._until = until

    def labels(self, ids: Iterable[int]) -> dict[int, str]:
        return {id: caption.label for id, caption in self.captions(ids).items()}

    def captions(self, ids: Iterable[int]) -> dict[int, Caption]:
        with self._database.reading() as connection:
            asked = stored.nodes(connection, ids)
            rivals = {
                parent: stored.largest_children(connection, parent, _RIVALS)
                for parent in {node.parent for node in asked}
            }
            parents = stored.nodes(connection, [id for id, nodes in rivals.items() if id and len(nodes) > 1])
            drafts = self._drafts(connection, {*asked, *parents, *chain.from_iterable(rivals.values())})
        # A story that would repeat its issue's label takes its headline, so an event avoids that as well.
        above: dict[int | None, set[str | None]] = {
            node.id: {draft.labels[0], node.name, *(_plain_labels(draft)[:1] if node.parent else ())}
            for node in parents
            if (draft := drafts.get(node.id))
        }
        choices = {
            node.id: _choices(drafts[node.id], above.get(node.parent, ()))
            for node in chain(asked, *rivals.values())
            if node.id in drafts
        }
        settled = {parent: _told_apart(nodes, choices) for parent, nodes in rivals.items()}
        captions = {}
        for node in asked:
            if draft := drafts.get(node.id):
                taken = settled[node.parent]
                label = node.name or taken.get(node.id) or _first_free(choices[node.id], taken.values())
                captions[node.id] = Caption(label, draft.headline, draft.headline_key)
        return captions

    def digests(self, ids: Iterable[int]) -> dict[int, Digest]:
        with self._database.reading() as connection:
            nodes, lexicon = stored.nodes(connection, ids), settings.lexicon(connection)
            stamps = _stamps(nodes, lexicon)
            found = stored.cached_digests(connection, stamps) if self._until is None else {}
            if missing := [node for node in nodes if node.id not in found]:
                from issuetree.describe.node_digests import digest_nodes

                drafts = self._drafts(connection, set(missing))
                labels = {id: draft.labels[0] for id, draft in drafts.items()}
                made = {
                    id: json.dumps(digest, ensure_ascii=False)
                    for id, digest in digest_nodes(connection, missing, labels, self._until, lexicon).items()
                }
                self._keep(connection, lambda writer: stored.keep_digests(writer, stamps, made))
                found |= made
        return {id: _digest(*json.loads(digest)) for id, digest in found.items()}

    def _drafts(self, connection: Connection, nodes: set[NodeRow]) -> dict[int, Draft]:
        lexicon = settings.lexicon(connection)
        stamps = _stamps(nodes, lexicon)
        unkept: dict[int, tuple[str, Draft]] = _UNKEPT.get(self._database, None, dict)
        cached = stored.cached_drafts(connection, stamps) | {id: held for id in stamps if (held := unkept.get(id))}
        found = {id: draft for id, (stamp, draft) in cached.items() if stamp == stamps[id] and self._until is None}
        if missing := [node for node in nodes if node.id not in found]:
            from issuetree.describe.node_captions import draft_captions

            earlier = {draft.basis: draft for _, draft in cached.values()}
            made = draft_captions(connection, missing, self._until, lexicon, _method(lexicon), earlier)
            if self._keep(connection, lambda writer: stored.keep_drafts(writer, stamps, made)):
                for id in made:
                    unkept.pop(id, None)
            elif self._until is None:
                if len(unkept) > _MOST_UNKEPT:
                    unkept.clear()
                unkept.update({id: (stamps[id], draft) for id, draft in made.items()})
            found |= made
        return found

    def _keep(self, reader: Connection, write: Callable[[Connection], None]) -> bool:
        """Cache, unless the store has moved on from the reader's snapshot: removed text must not come back."""
        if self._until is None:
            with self._database.writing_if_free() as writer:
                if writer and get_setting(writer, "revision") == get_setting(reader, "revision"):
                    write(writer)
                    return True
        return False


def _method(lexicon: Lexicon) -> int:
    entries = (sorted(lexicon.stop_words), sorted(lexicon.synonyms.items()), sorted(lexicon.whole_words))
    return zlib.crc32(ascii((METHOD, entries)).encode())


def _stamps(nodes: Iterable[NodeRow], lexicon: Lexicon) -> dict[int, str]:
    """All that a description depends on. Siblings count too, and the parent's revision follows them."""
    method = _method(lexicon)
    return {node.id: f"{node.revision} {node.parent_revision} {method}" for node in nodes}


def _plain_labels(draft: Draft) -> list[str]:
    """Those made from whole headlines rather than from phrases."""
    return draft.labels[-_PLAIN_LABELS:]


def _choices(draft: Draft, above: Collection[str | None]) -> list[str]:
    """A child that would repeat its parent takes a headline: its other phrases would name only a corner of it."""
    taken = {_words(label) for label in above if label}
    labels = _plain_labels(draft) if _words(draft.labels[0]) in taken else draft.labels
    return [label for label in labels if _words(label) not in taken] or labels


def _told_apart(siblings: list[NodeRow], choices: dict[int, list[str]]) -> dict[int, str]:
    """The much larger, or else the older, of two siblings keeps the label that both would have."""
    labels: dict[int, str] = {}
    for node in sorted(siblings, key=lambda node: (-(node.size.bit_length() // 2), node.id)):
        if node.id in choices:
            labels[node.id] = _first_free(choices[node.id], labels.values())
    return labels


def _first_free(labels: list[str], taken: Iterable[str]) -> str:
    used = set(map(_words, taken))
    return next((label for label in labels if _words(label) not in used), labels[-1])


@lru_cache(4096)
def _words(label: str) -> frozenset[str]:
    """The same words in another order tell nothing apart."""
    return frozenset(label.split())


def _digest(keywords: list[str], keyphrases: list[str], summary: list[list[Any]]) -> Digest:
    sentences = [
        SummarySentence(text, id, source, url, published and datetime.fromisoformat(published))
        for text, id, source, url, published in summary
    ]
    return Digest(keywords, keyphrases, sentences)
