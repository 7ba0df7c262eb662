import shutil
from pathlib import Path

import pytest

import issuetree

SAMPLE = Path(issuetree.__file__).parent / "sample" / "articles.jsonl"


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "news.db"
    with issuetree.open(path) as news:
        news.add(SAMPLE)
    return path


@pytest.fixture
def sample_db(built_sample, tmp_path):
    """A store of the bundled sample that the test may change."""
    return Path(shutil.copy(built_sample, tmp_path / "news.db"))


@pytest.fixture
def sample(sample_db):
    with issuetree.open(sample_db) as news:
        yield news


@pytest.fixture
def news(tmp_path):
    with issuetree.open(tmp_path / "empty.db") as news:
        yield news
