"""`issuetree serve`."""

import logging
from contextlib import suppress
from typing import Annotated

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, printable, warn

app = typer.Typer()


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


@app.command()
def serve(
    db: DbOption = DEFAULT_DB,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but a loopback address needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="ISSUETREE_TOKEN", metavar="SECRET", help="Require this of every visitor.")
    ] = None,
    interval: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=604_800, help="Between polls of a feed. 0 turns polling off.")
    ] = 900,
    browser: Annotated[bool, typer.Option("--open", help="Open the dashboard in a browser.")] = False,
) -> None:
    """Serve the dashboard and the HTTP API, poll the feeds and raise alerts.

    Other commands may use the store meanwhile, and open pages show what they add.
    """
    from issuetree.web import create_app, server

    handler = logging.StreamHandler()
    handler.setFormatter(_Printable("%(asctime)s %(message)s", "%H:%M:%S"))
    logging.getLogger("issuetree").addHandler(handler)
    with server.listen(host, port, token) as listener, issuetree.open(db) as news:
        site = create_app(news, token=token, poll_s=interval and max(interval, 1))
        address = server.address_of(listener)
        warn(f"Serving {db} at {address} (API: {address}/docs). Stop with Ctrl+C.")
        if browser:
            typer.launch(address)
        with suppress(KeyboardInterrupt):
            server.run(site, listener)
