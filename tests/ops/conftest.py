import pytest
from ops.helpers import report
from typer.testing import CliRunner

from issuetree.cli import build
from issuetree.engine import arrivals


@pytest.fixture
def desk(news):
    """Three subjects, a to c. Each has two lines of two events; ids are subject, line, event and number."""
    sizes = {"a": 4, "b": 3, "c": 2}
    news.add(
        report(f"{issue}{story}{event}{n}", issue, story, event, day=story + event / 2)
        for issue, size in sizes.items()
        for story in range(2)
        for event in range(2)
        for n in range(size)
    )
    return news


@pytest.fixture
def command(news):
    def invoke(*arguments):
        arguments = [*map(str, arguments), "--db", str(news.database.path)]
        return CliRunner().invoke(build(), arguments, catch_exceptions=False)

    return invoke


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(arrivals, "BATCH_ARTICLES", 2048)
    return 2048
