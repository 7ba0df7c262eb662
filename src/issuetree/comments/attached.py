"""Comments on stored articles: `news.comments`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from itertools import islice
from math import sqrt
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from xxhash import xxh3_64_intdigest

from issuetree.article import Problem
from issuetree.comments.files import Row, Words, read_rows, read_words
from issuetree.comments.results import VERDICTS, Attached, Comment, Hostility
from issuetree.errors import InputError
from issuetree.levels import Level
from issuetree.node import labelled
from issuetree.sources import dates
from issuetree.sources.cleaning import well_formed
from issuetree.sources.options import Options
from issuetree.store import comments as store
from issuetree.store.database import Database, advance, get_setting, set_setting
from issuetree.view import View, level_number

if TYPE_CHECKING:
    from datetime import date

    from issuetree.comments.checker import Checker

_SETTING = "comment_checker"
_ROWS_AT_ONCE = 20_000
_CONFIDENCE = 1.96  # standard deviations, for 95%


class Comments:
    """The comments of one store. It remembers the word lists and the model that they were checked with."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        source: Any,
        *,
        words: Words | None = None,
        allow: Words | None = None,
        model: str | PathLike[str] | None = None,
        tz: str | tzinfo | None = None,
        date_order: str | None = None,
        on_problem: Callable[[Problem], None] | None = None,
        **reading: Any,
    ) -> Attached:
        """Check comments and attach each to the article whose id or URL it gives. All go in, or none.

        `source` is a path, dicts or a frame. Adding a comment again changes nothing, and a known comment id with new
        text updates it. New `words`, `allow` or `model` replace the store's, and its comments are checked again;
        `model=""` returns to the bundled one. With `on_problem`, a bad row is reported and skipped.
        """
        result = Attached()

        def report(problem: Problem) -> None:
            result.rejected += problem.rejected
            Options(on_problem=on_problem).report(problem.file, problem.row, problem.cause, rejected=problem.rejected)

        changes: dict[str, Any] = {
            name: read_words(given) for name, given in (("words", words), ("allow", allow)) if given is not None
        }
        if model is not None:
            changes["model"] = model and str(Path(model).absolute())
        rows = list(read_rows(source, needs=["article"], on_problem=report, **reading))
        read_date = _date_reader(rows, tz, date_order)
        with self._database.writing() as connection:
            remembered = _settings(connection)
            checker = _checker(remembered | changes)
            if remembered | changes != remembered:
                set_setting(connection, _SETTING, remembered | changes)
                result.rechecked = _recheck(connection, checker)
            fresh = _fresh(connection, _placed(connection, rows, read_date, report), result)
            while batch := list(islice(fresh, _ROWS_AT_ONCE)):
                checks = checker.check(row.text for row in batch)
                store.put(
                    connection,
                    [
                        store.CommentRow(*row, c.verdict, c.score, c.offensive_score)
                        for row, c in zip(batch, checks, strict=True)
                    ],
                )
            if result.added or result.updated or result.rechecked:
                advance(connection, "comments_revision")
        return result

    def of_node(self, id: int | str, *, at: date | str | None = None, **listing: Any) -> list[Comment]:
        """The comments on a node's articles.

        `verdicts` filters them, `order` is "score" or "time", `limit` (50) and `offset` page through them, and
        `explain` adds spans.
        """
        view = View(self._database, at)
        node = view.node(id)
        return self._listed((node.id, node.row.level), view.until, **listing)

    def of_article(self, id: str | int, *, at: date | str | None = None, **listing: Any) -> list[Comment]:
        """The comments on one article. The options are those of `of_node`."""
        view = View(self._database, at)
        return self._listed(str(view.article(id).id), view.until, **listing)

    def hostile(self, top: int = 10, *, level: Level = "issue", at: date | str | None = None) -> list[Hostility]:
        """The nodes whose abusive share is most surely high, so that 2 of 3 ranks below 400 of 1,000."""
        view = View(self._database, at)
        with self._database.reading() as connection:
            counts = store.counts_by_node(connection, level_number(level), view.until)
            ranked = sorted((id for id in counts if counts[id].abusive), key=lambda id: (-_least_share(counts[id]), id))
            nodes = labelled(view.node(id) for id in ranked[: max(top, 0)])
            return [
                Hostility(node.id, node.label, *counts[node.id], counts[node.id].abusive_share or 0) for node in nodes
            ]

    def _listed(
        self,
        subject: tuple[int, int] | str,
        until: float | None,
        *,
        verdicts: Sequence[str] | None = None,
        order: str = "score",
        limit: int = 50,
        offset: int = 0,
        explain: bool = False,
    ) -> list[Comment]:
        verdicts = [verdicts] if isinstance(verdicts, str) else verdicts or VERDICTS
        if unknown := set(verdicts) - set(VERDICTS):
            raise InputError(f"{min(unknown)!r} is not a verdict. Choose from {', '.join(VERDICTS)}.")
        if order not in store.ORDERS:
            raise InputError(f"{order!r} is not an order. Choose {' or '.join(store.ORDERS)}.")
        with self._database.reading() as connection:
            rows = store.listed(
                connection, subject, verdicts=verdicts, order=order, limit=limit, offset=offset, until=until
            )
            settings = _settings(connection)
        comments = [
            Comment(
                row.text,
                row.verdict,
                row.score,
                row.offensive_score,
                () if explain else None,
                article_id=row.article,
                published=datetime.fromisoformat(row.published) if row.published else None,
            )
            for row in rows
        ]
        if explain and (flagged := [comment for comment in comments if comment.flagged]):
            checks = _checker(settings).check((comment.text for comment in flagged), explain=True)
            for comment, check in zip(flagged, checks, strict=True):
                comment.spans = check.spans
        return comments


def _settings(connection: Connection) -> dict[str, Any]:
    return dict(get_setting(connection, _SETTING, {"words": {}, "allow": {}, "model": ""}))


def _checker(settings: dict[str, Any]) -> Checker:
    from issuetree.comments.checker import checker

    model = Path(settings["model"]) if settings["model"] else None
    return checker(settings["words"], settings["allow"], model)


def _recheck(connection: Connection, checker: Checker) -> int:
    done = last = 0
    while rows := store.texts_after(connection, last, _ROWS_AT_ONCE):
        keys, texts = zip(*rows, strict=True)
        checks = zip(checker.check(texts), keys, strict=True)
        store.set_verdicts(connection, [(c.verdict, c.score, c.offensive_score, key) for c, key in checks])
        done, last = done + len(keys), keys[-1]
    return done


def _date_reader(rows: list[Row], tz: str | tzinfo | None, date_order: str | None) -> Callable[[str], datetime | None]:
    """Reads the rows' dates in the one order of day and month that they all allow."""
    zone = dates.zone_named(tz) if tz else dates.KOREA
    if date_order and date_order.lower() not in dates.ORDERS:
        raise InputError(f"unknown date order {date_order!r}: use {', '.join(dates.ORDERS)}")
    orders: tuple[str, ...] = (date_order.lower(),) if date_order else dates.ORDERS
    for text in dict.fromkeys(row.get("published") for row in rows):
        possible = dates.readings(text)
        orders = tuple(order for order in orders if order in possible) or orders

    def read(text: str) -> datetime | None:
        if dates.means_no_date(text):
            return None
        moment = dates.parse_date(text, orders)
        return moment if moment.tzinfo else moment.replace(tzinfo=zone)

    return read


def _placed(
    connection: Connection,
    rows: list[Row],
    read_date: Callable[[str], datetime | None],
    report: Callable[[Problem], None],
) -> Iterator[store.Unchecked]:
    """The rows that belong to a stored article, each with its identity."""
    wanted = {row.get("article") for row in rows}
    articles = {id: id for id in store.stored_articles(connection, wanted)}
    if len(articles) < len(wanted):
        articles = store.articles_by_url(connection) | articles
    seen: Counter[tuple[str, ...]] = Counter()
    for row in rows:
        text = well_formed(row.text).strip()
        try:
            if not text:
                raise InputError("the comment is empty")
            if (article := articles.get(row.get("article"))) is None:
                raise InputError(f"the store has no article {row.get('article')[:200]!r}")
            moment = read_date(row.get("published"))
        except dates.AmbiguousDateError as error:
            raise InputError(
                f"{row.file}:{row.number}: in the column {row.columns['published']!r}, {error}, and no row settles "
                "the order. Say which with --date-order."
            ) from error
        except InputError as error:
            report(Problem(row.file, row.number, str(error)))
            continue
        # Two readers may write the same words in the same minute, so equal rows of one file are numbered.
        content = (row.file, article, text, f"{moment:%Y%m%d%H%M%S}" if moment else "")
        seen[content] += 1
        name = row.get("id") or "\0".join([*content[1:], str(seen[content])])
        identity = xxh3_64_intdigest(name.encode()) - 2**63
        published = (moment.isoformat(), moment.timestamp()) if moment else (None, None)
        yield store.Unchecked(article, identity, text, *published)


def _fresh(connection: Connection, rows: Iterable[store.Unchecked], result: Attached) -> Iterator[store.Unchecked]:
    """The rows that are new or changed. Of several with one id, the last counts."""
    latest = {}
    for row in rows:
        result.repeated += (row.article, row.identity) in latest
        latest[row.article, row.identity] = row
    for row in latest.values():
        stored = store.unchecked(connection, row.article, row.identity)
        if stored == row:
            result.repeated += 1
            continue
        result.added += stored is None
        result.updated += stored is not None
        yield row


def _least_share(counts: store.CommentCounts) -> float:
    """The lower end of the Wilson interval."""
    n, share, z = counts.scored, counts.abusive / counts.scored, _CONFIDENCE
    return (share + z * z / (2 * n) - z * sqrt(share * (1 - share) / n + z * z / (4 * n * n))) / (1 + z * z / n)
