import pytest

from issuetree.sources import read


@pytest.fixture
def saved(tmp_path):
    """Write a file and return its path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read_all():
    """The articles of a source, and its problems."""

    def read_with_problems(source, **options):
        problems = []
        return list(read(source, on_problem=problems.append, **options)), problems

    return read_with_problems
