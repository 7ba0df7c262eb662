"""`issuetree watch`."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, SOME_INPUT_REJECTED, DbOption, JsonOption, echo, echo_json, warn
from issuetree.describe.wording import count

if TYPE_CHECKING:
    from issuetree.watchlists import Alert

app = typer.Typer()
watch = typer.Typer(help="Get an alert when a story that matches a search appears or surges.", no_args_is_help=True)
app.add_typer(watch, name="watch")

_NONE_YET = "No watchlists. Make one with `issuetree watch add TEXT`."


@watch.command()
def add(
    text: Annotated[str, typer.Argument(help='Words, "a phrase", -unwanted, this OR that.')],
    name: Annotated[str | None, typer.Option(help="By default the search itself.")] = None,
    outlet: Annotated[str | None, typer.Option(metavar="NAME", help="Count only this outlet's articles.")] = None,
    min_articles: Annotated[int, typer.Option(metavar="N", help="Wait for this many matches in a story.")] = 1,
    webhook: Annotated[str | None, typer.Option(metavar="URL", help="Post each alert here, as JSON.")] = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Watch a search. Stories that match it already raise no alert until they surge."""
    with issuetree.open(db) as news:
        made = news.watchlists.add(text, name=name, outlet=outlet, min_articles=min_articles, webhook=webhook)
    if json:
        echo_json(made)
    else:
        echo(f"Watching {made.id}: {made.name}")
        warn("`issuetree serve` raises its alerts. Without a server, run `issuetree watch check` after adding news.")


@watch.command("list")
def list_(db: DbOption = DEFAULT_DB, json: JsonOption = False) -> None:
    """Show the watchlists and the state of their webhooks."""
    with issuetree.open(db, create=False) as news:
        watchlists = news.watchlists.list()
    if json:
        echo_json(watchlists)
        return
    if not watchlists:
        warn(_NONE_YET)
    for each in watchlists:
        facts = [
            each.query != each.name and each.query,
            each.outlet,
            count(each.alerts, "alert"),
            each.webhook and f"webhook at {each.webhook}",
            each.waiting and f"{each.waiting:,} to send",
            each.error,
        ]
        echo(f"{each.id:>4}  {each.name}  ({' · '.join(str(fact) for fact in facts if fact)})")


@watch.command()
def remove(
    which: Annotated[str, typer.Argument(metavar="WATCHLIST", help="Its id or name.")], db: DbOption = DEFAULT_DB
) -> None:
    """Stop watching. The watchlist's alerts go too."""
    with issuetree.open(db, create=False) as news:
        removed = news.watchlists.remove(which)
    echo(f"Removed {removed.id}: {removed.name}")


@watch.command()
def check(db: DbOption = DEFAULT_DB, json: JsonOption = False) -> None:
    """Print the alerts on what came since the last check, and post them to their webhooks.

    It prints nothing when there are none, which suits cron. The exit status is 3 if a webhook failed; a later check
    tries it again. With --json, a line for each alert.
    """
    with issuetree.open(db, create=False) as news:
        if not news.watchlists.list():
            warn(_NONE_YET)
        _show(news.watchlists.check(), json)
        failures = news.watchlists.deliver()
    for failure in failures:
        warn(failure)
    if failures:
        raise typer.Exit(SOME_INPUT_REJECTED)


@watch.command()
def alerts(
    which: Annotated[str | None, typer.Argument(metavar="[WATCHLIST]", help="An id or name. By default all.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=0, help="How many to show.")] = 20,
    atom: Annotated[bool, typer.Option("--atom", help="Print the latest 100 as an Atom feed.")] = False,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Show past alerts, newest first. With --json, a line for each."""
    with issuetree.open(db, create=False) as news:
        if atom:
            sys.stdout.buffer.write(news.watchlists.atom(which) + b"\n")
            return
        page = news.watchlists.alerts(which, top)
    if not page.total:
        warn("No alerts yet. `issuetree watch check` looks for new ones.")
    _show(page, json)


def _show(alerts: Iterable["Alert"], json: bool) -> None:
    for alert in alerts:
        if json:
            echo_json(alert)
        else:
            echo(f"{alert.raised.astimezone():%Y-%m-%d %H:%M}  {' '.join(alert.text.split())}  #{alert.story}")
            echo(f"{'':18}{' '.join(alert.headline.split())} ({count(alert.matches, 'matching article')})")
