"""Have workers read a folder's next files. They are sent the bytes, so they need no shared disk."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from issuetree.article import Article, Problem
from issuetree.errors import InputError
from issuetree.sources.columns import Mapping
from issuetree.sources.limits import MB

Read = Callable[..., Iterator[Article]]
Happening = Article | Problem | Mapping | InputError

# Any other file is read here: a smaller one costs less than its task, and a larger one is better streamed.
SMALLEST_BYTES, LARGEST_BYTES = 16_000, 32 * MB
_LARGEST_CHARACTERS = 64 * MB
_FILES_AHEAD, _BYTES_AHEAD = 16, 48 * MB


class ReadAhead:
    """`read` has the caller's options bound, but not the callbacks, which are called here and in the usual order."""

    def __init__(
        self,
        readers: Executor,
        read: Read,
        on_problem: Callable[[Problem], None],
        on_mapping: Callable[[Mapping], None] | None,
        on_progress: Callable[[float], None] | None,
    ) -> None:
        self._readers, self._read = readers, read
        self._on_problem, self._on_mapping, self._on_progress = on_problem, on_mapping, on_progress

    def __call__(self, files: list[str]) -> Iterator[Iterator[Any] | None]:
        """For each file in turn, its articles, or None if the caller is to read it."""
        tasks: dict[int, tuple[Future[list[Happening] | None], int]] = {}
        sent = 0
        for turn in range(len(files)):
            while (
                sent < min(len(files), turn + _FILES_AHEAD) and sum(size for _, size in tasks.values()) < _BYTES_AHEAD
            ):
                if content := _content(Path(files[sent])):
                    tasks[sent] = self._readers.submit(_read_whole, self._read, content, files[sent]), len(content)
                sent += 1
            happenings = tasks.pop(turn)[0].result() if turn in tasks else None
            yield None if happenings is None else self._replayed(happenings, turn / len(files))

    def _replayed(self, happenings: list[Happening], progress: float) -> Iterator[Article]:
        if self._on_progress:
            self._on_progress(progress)
        for each in happenings:
            if isinstance(each, Article):
                yield each
            elif isinstance(each, Problem):
                self._on_problem(each)
            elif isinstance(each, InputError):
                raise each
            elif self._on_mapping:
                self._on_mapping(each)


def _content(path: Path) -> bytes | None:
    with suppress(OSError):  # reported when the file's turn comes
        if SMALLEST_BYTES <= path.stat().st_size <= LARGEST_BYTES:
            return path.read_bytes()
    return None


def _read_whole(read: Read, content: bytes, name: str) -> list[Happening] | None:
    happenings: list[Happening] = []
    characters = 0
    try:
        for article in read(content, name=name, on_problem=happenings.append, on_mapping=happenings.append):
            happenings.append(article)
            characters += len(article.title) + len(article.body) + len(article.keywords)
            if characters > _LARGEST_CHARACTERS:
                return None
    except InputError as error:
        happenings.append(error)
    return happenings
