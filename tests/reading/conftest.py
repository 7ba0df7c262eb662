import pytest
from typer.testing import CliRunner

from issuetree.cli import build


@pytest.fixture
def run(news):
    """Run a command on the `news` store."""

    def invoke(*arguments):
        arguments = [*map(str, arguments), "--db", str(news.database.path)]
        return CliRunner().invoke(build(), arguments, catch_exceptions=False)

    return invoke
