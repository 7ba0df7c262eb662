"""Pass quickly over the part of an input that an earlier run has stored."""

from collections.abc import Iterator

from issuetree.article import Article
from issuetree.engine.arrivals import digest, is_full, sort_out
from issuetree.engine.report import AddReport
from issuetree.store import articles
from issuetree.store.database import Database


def unfinished(batches: Iterator[list[Article]], database: Database, report: AddReport) -> Iterator[list[Article]]:
    """The batches from the first that has a new article. Those before it are counted, and never analysed.

    A changed article among them waits, as it may be an old version that the input itself replaces further on.
    """
    changed: dict[str, Article] = {}
    try:
        for batch in batches:
            if changed:
                report.repeated += sum(changed.pop(str(article.id), None) is not None for article in batch)
            if not _passed_over(batch, changed, database, report):
                break
        else:
            batch = []  # even so, the engine notes the settings
    except Exception:
        yield list(changed.values())
        raise
    if changed:
        yield list(changed.values())
    yield batch
    del batch
    yield from batches


def _passed_over(batch: list[Article], changed: dict[str, Article], database: Database, report: AddReport) -> bool:
    if not is_full(batch):
        return False
    with database.reading() as connection:
        if not articles.known(connection, [str(batch[0].id)]):
            return False
        sorting = sort_out(connection, batch, list(map(digest, batch)))
    updates = {str(batch[each.position].id): batch[each.position] for each in sorting.fresh}
    if sorting.added or is_full([*changed.values(), *updates.values()]):
        return False
    changed |= updates
    report.repeated += sorting.repeated
    return True
