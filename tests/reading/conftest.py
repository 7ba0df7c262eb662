import pytest
from typer.testing import CliRunner

import issuetree
from issuetree.cli import build


@pytest.fixture
def news(tmp_path):
    with issuetree.open(tmp_path / "news.db") as opened:
        yield opened


@pytest.fixture
def run(news):
    """Run a command on the `news` store."""

    def invoke(*arguments):
        arguments = [*map(str, arguments), "--db", str(news.database.path)]
        return CliRunner().invoke(build(), arguments, catch_exceptions=False)

    return invoke
