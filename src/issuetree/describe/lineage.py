"""Link a subject that returns to the node that it had before."""

from sqlite3 import Connection

from issuetree.store import lineage

_SAME_SUBJECT = 0.3  # the cosine of the two centres


def predecessor(connection: Connection, id: int) -> int | None:
    """Of the closed nodes that are about as like this one as the likest, the latest."""
    earlier = lineage.earlier_nodes(connection, id)
    if not earlier:
        return None
    from issuetree.cluster.rows import cosines, from_blobs

    alike = cosines(from_blobs([row[2] for row in earlier]), from_blobs([lineage.centre(connection, id)])[0])
    bar = max(_SAME_SUBJECT, 0.8 * alike.max())
    found = [(last, other) for (other, last, _), cosine in zip(earlier, alike, strict=True) if cosine >= bar]
    return max(found)[1] if found else None
