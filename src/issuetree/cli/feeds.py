"""`issuetree feeds`."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, SOME_INPUT_REJECTED, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.reading import Reader

if TYPE_CHECKING:
    from issuetree.feeds import PollResult

app = typer.Typer()
feeds = typer.Typer(help="Follow RSS, Atom and JSON feeds.", no_args_is_help=True)
app.add_typer(feeds, name="feeds")

FullTextOption = Annotated[bool, typer.Option("--full-text", help="Also fetch the page that each item links to.")]


@feeds.command()
def add(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="Feeds' URLs, or OPML files that list them.")],
    outlet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The outlet of the articles. By default the feed's title.")
    ] = None,
    full_text: FullTextOption = False,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Follow feeds. `feeds poll` and `serve` then fetch them."""
    reader, followed = Reader(), []
    with issuetree.open(db) as news, news.database.writing():
        for url in urls:
            if "://" not in url and (Path(url).exists() or url.lower().endswith(".opml")):
                followed += news.feeds.import_opml(url, full_text=full_text, on_problem=reader.report)
            else:
                followed.append(news.feeds.add(url, outlet=outlet, full_text=full_text))
    if json:
        echo_json(followed)
    else:
        for feed in followed:
            echo(f"Following {feed.id}: {feed.url}")
        warn("Fetch the articles with `issuetree feeds poll`.")
    reader.finish()


@feeds.command("import")
def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="OPML, or a text file with a URL a line.")],
    full_text: FullTextOption = False,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Follow the feeds in a feed reader's export."""
    add([str(file)], None, full_text, db, json)


@feeds.command("list")
def list_(db: DbOption = DEFAULT_DB, json: JsonOption = False) -> None:
    """Show the feeds and their health."""
    with issuetree.open(db, create=False) as news:
        followed = news.feeds.list()
    if json:
        echo_json(followed)
        return
    if not followed:
        warn("No feeds. Follow one with `issuetree feeds add URL`.")
        return
    echo(f"{'id':>4}  {'health':7}  {'items':>7}  {'last success':16}  feed")
    for feed in followed:
        success = f"{feed.last_success.astimezone():%Y-%m-%d %H:%M}" if feed.last_success else "never"
        echo(f"{feed.id:>4}  {feed.health:7}  {feed.items:>7,}  {success:16}  {feed.url}  {feed.title or ''}".rstrip())
        if feed.error:
            echo(f"{'':6}{feed.error} ({feed.failures} in a row)")


@feeds.command()
def remove(
    which: Annotated[list[str], typer.Argument(metavar="FEED...", help="Ids or URLs.")], db: DbOption = DEFAULT_DB
) -> None:
    """Stop following feeds. Their articles stay."""
    with issuetree.open(db, create=False) as news, news.database.writing():
        removed = [news.feeds.remove(feed) for feed in dict.fromkeys(which)]
    for feed in removed:
        echo(f"Removed {feed.id}: {feed.url}")


@feeds.command()
def poll(
    which: Annotated[
        list[str] | None, typer.Argument(metavar="[FEED]...", help="Ids or URLs. By default every feed.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep polling every feed until interrupted.")] = False,
    due: Annotated[
        bool, typer.Option("--due", help="Leave out feeds polled within the interval or backing off. For cron.")
    ] = False,
    interval: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=1, max=604_800, help="Between polls of a feed, for --watch and --due."),
    ] = 900,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, max=3600, help="How long a server may stay silent.")
    ] = 15,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Fetch the feeds and add what is new.

    The exit status is 3 if a feed failed. With --json, a line for each feed.
    """
    if watch and which:
        raise typer.BadParameter("it polls every feed, so name none", param_hint="--watch")

    def show(result: "PollResult") -> None:
        for problem in result.problems:
            warn(str(problem))
        if result.outcome == "failed":
            warn(f"{result.feed.url}: {result.feed.error}")
        if json:
            echo_json(result)
        else:
            echo(f"{result.feed.url}: {_in_words(result)}")
        print(end="", flush=True)

    with issuetree.open(db, create=False) as news:
        if not news.feeds.list():
            warn("No feeds. Follow one with `issuetree feeds add URL`.")
        if watch:
            with suppress(KeyboardInterrupt):
                news.feeds.watch(
                    threading.Event(), show, interval=interval, timeout=timeout, on_error=lambda e: warn(str(e))
                )
            return
        results = news.feeds.poll(which or None, due_only=due, interval=interval, timeout=timeout)
    for result in results:
        show(result)
    if any(result.outcome == "failed" or any(each.rejected for each in result.problems) for result in results):
        raise typer.Exit(SOME_INPUT_REJECTED)


def _in_words(result: "PollResult") -> str:
    if result.outcome == "waiting" and result.feed.retry_after:
        return f"waiting until {result.feed.retry_after.astimezone():%Y-%m-%d %H:%M:%S}, as the server asked"
    return "failed" if result.outcome == "failed" else f"{result.new:,} new"
