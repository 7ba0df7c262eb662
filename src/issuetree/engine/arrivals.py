"""Cut a stream into batches, and tell new articles from repeats and updates."""

from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import orjson
from xxhash import xxh3_64_intdigest

from issuetree.article import Article
from issuetree.sources.cleaning import as_text
from issuetree.store import articles
from issuetree.store.articles import Known

# Batch and slice edges depend on the input alone, so any number of workers gives the same tree.
BATCH_ARTICLES = 8192
BATCH_CHARACTERS = 32_000_000
SLICE_ARTICLES = 1024


class Fresh(NamedTuple):
    position: int
    digest: int
    replaces: Known | None


class Sorting(NamedTuple):
    fresh: list[Fresh]  # in input order
    added: int
    updated: int
    repeated: int


def batches(stream: Iterable[Article]) -> Iterator[list[Article]]:
    """If the stream fails, the articles before the failure still come out."""
    batch: list[Article] = []
    characters = 0
    try:
        for article in stream:
            batch.append(article)
            characters += len(article.body)
            if len(batch) == BATCH_ARTICLES or characters >= BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def is_full(batch: list[Article]) -> bool:
    """Of a stream's batches, only the last can be otherwise."""
    return len(batch) >= BATCH_ARTICLES or sum(len(article.body) for article in batch) >= BATCH_CHARACTERS


def digest(article: Article) -> int:
    extra = article.extra and sorted((name, text) for name, value in article.extra.items() if (text := as_text(value)))
    published = article.published and round(article.published.timestamp() * 1000)
    texts = article.title, article.body, article.source or "", article.url or "", article.keywords
    # orjson leaves each text's UTF-8 with the string, where SQLite finds it.
    return xxh3_64_intdigest(orjson.dumps((*texts, published, extra or None))) >> 1


def sort_out(connection: Connection, batch: Sequence[Article], digests: Sequence[int]) -> Sorting:
    """Of several articles with one id the last counts. An article whose id is another's takes its fallback id."""
    ids = {str(article.id) for article in batch} | {article.fallback_id for article in batch if article.fallback_id}
    stored = articles.known(connection, ids)
    latest: dict[str, Fresh] = {}
    for position, article in enumerate(batch):
        id = str(article.id)
        if article.fallback_id:
            holder = batch[latest[id].position] if id in latest else stored.get(id)
            moved_before = article.fallback_id in stored or article.fallback_id in latest
            if moved_before or (holder and _is_another(holder, article)):
                id = article.id = article.fallback_id
        latest[id] = Fresh(position, digests[position], stored.get(id))
    fresh = sorted(each for each in latest.values() if not each.replaces or each.replaces.digest != each.digest)
    updated = sum(each.replaces is not None for each in fresh)
    return Sorting(fresh, len(fresh) - updated, updated, len(batch) - len(fresh))


def _is_another(holder: Article | Known, article: Article) -> bool:
    return (holder.source != article.source) + (holder.url != article.url) + (holder.title != article.title) >= 2
