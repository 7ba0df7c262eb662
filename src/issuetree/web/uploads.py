"""Uploaded files, added one after another while their senders watch."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import IO, Any, Literal
from uuid import uuid4

from issuetree.article import Problem
from issuetree.errors import IssueTreeError, LimitError, NotFoundError, StoreError
from issuetree.listing import Result
from issuetree.news import News
from issuetree.sources import Mapping

Contents = Literal["articles", "comments"]

MOST_PROBLEMS = 1000  # listed; all are counted
_MOST_WAITING = 100
_REMEMBERED = 200


@dataclass
class Outcome(Result):
    """What adding rows did. `problems` lists the first 1,000."""

    added: int = 0
    updated: int = 0
    repeated: int = 0
    rejected: int = 0
    problems: list[Problem] = field(default_factory=list)

    def note(self, problem: Problem) -> None:
        self.rejected += problem.rejected
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(problem)

    def count(self, report: Any) -> None:
        self.added, self.updated, self.repeated = report.added, report.updated, report.repeated


@dataclass(kw_only=True)
class Upload(Outcome):
    id: str
    name: str
    contents: Contents
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    progress: float = 0.0
    columns: dict[str, str] = field(default_factory=dict)  # the column used for each field
    error: str | None = None


class Uploads:
    """Remembers the latest uploads for as long as the server runs."""

    def __init__(self, news: News) -> None:
        self._news = news
        self._uploads: dict[str, Upload] = {}
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="issuetree-upload")
        self._closing = False

    def start(self, file: IO[bytes], name: str, contents: Contents, **reading: Any) -> tuple[Upload, Future[None]]:
        """Takes the open file over. Its name is only ever shown, never opened."""
        if sum(upload.state == "waiting" for upload in self.list()) >= _MOST_WAITING:
            raise LimitError(f"{_MOST_WAITING} uploads are waiting already. Try again when they are done.")
        upload = Upload(id=uuid4().hex, name=name, contents=contents)
        self._uploads[upload.id] = upload
        for old in self.list()[_REMEMBERED:]:
            del self._uploads[old.id]
        return upload, self._worker.submit(self._add, upload, file, reading)

    def list(self) -> list[Upload]:
        """Newest first."""
        return [*self._uploads.values()][::-1]

    def get(self, id: str) -> Upload:
        if upload := self._uploads.get(id):
            return upload
        raise NotFoundError(f"There is no upload {id}. If the server has restarted since, send the file again.")

    def close(self) -> None:
        self._closing = True
        self._worker.shutdown()

    def _add(self, upload: Upload, file: IO[bytes], reading: dict[str, Any]) -> None:
        def on_progress(fraction: float) -> None:
            if self._closing:
                raise StoreError("The server stopped before the end of the file. Upload it again to add the rest.")
            upload.progress = fraction

        def on_mapping(mapping: Mapping) -> None:
            upload.columns = mapping.columns

        upload.state = "running"
        reading |= {"name": upload.name, "on_problem": upload.note}
        try:
            with file:
                on_progress(0.0)
                if upload.contents == "comments":
                    upload.count(self._news.comments.add(file, **reading))
                else:
                    upload.count(self._news.add(file, on_progress=on_progress, on_mapping=on_mapping, **reading))
        except Exception as error:  # nobody else is there to tell the sender
            is_expected = isinstance(error, IssueTreeError)
            if self._closing or not is_expected:
                logging.getLogger("issuetree").error("%r: %s", upload.name, error, exc_info=not is_expected)
            upload.error = str(error) if is_expected else "The file could not be read. The server's log has the cause."
            upload.state = "failed"
        else:
            upload.progress, upload.state = 1.0, "done"
