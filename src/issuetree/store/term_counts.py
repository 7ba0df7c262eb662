"""In how many articles each term has been seen. Each commit appends a part, so a small add writes little."""

from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.rows import TERMS

_SMALLEST_COMPACTION = 4 << 20  # bytes


class TermCounts:
    """A copy in memory that catches up with the store. Drop it when a transaction fails."""

    def __init__(self) -> None:
        self.counts = np.zeros(TERMS, np.uint32)
        self._last_part = 0

    def add(self, connection: Connection, terms: NDArray[np.uint32]) -> None:
        """Count each entry of `terms` once."""
        self._catch_up(connection)
        distinct, counts = np.unique(terms, return_counts=True)
        self.counts[distinct] += counts.astype(np.uint32)
        oldest, total = connection.execute(
            "SELECT (SELECT length(terms) FROM term_counts ORDER BY part LIMIT 1), total(length(terms))"
            " FROM term_counts"
        ).fetchone()
        if total > 3 * (oldest or 0) + _SMALLEST_COMPACTION:
            connection.execute("DELETE FROM term_counts")
            distinct = np.flatnonzero(self.counts).astype(np.uint32)
            counts = self.counts[distinct]  # type: ignore[assignment]
        part = distinct.astype("<u4").tobytes(), counts.astype("<u4").tobytes()
        self._last_part = connection.execute("INSERT INTO term_counts VALUES (NULL, ?, ?)", part).lastrowid or 0

    def _catch_up(self, connection: Connection) -> None:
        oldest = connection.execute("SELECT min(part) FROM term_counts").fetchone()[0]
        if self._last_part and oldest > self._last_part:  # another writer has compacted them
            self.counts[:] = 0
        for terms, counts in connection.execute(
            "SELECT terms, counts FROM term_counts WHERE part > ?", (self._last_part,)
        ):
            self.counts[np.frombuffer(terms, "<u4")] += np.frombuffer(counts, "<u4")
