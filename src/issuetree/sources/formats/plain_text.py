"""A text file: one article, or a list with an entry a line."""

from collections.abc import Iterator
from pathlib import PurePath

from xxhash import xxh3_64_hexdigest

from issuetree.sources.cleaning import well_formed
from issuetree.sources.columns import fold
from issuetree.sources.options import Options, Rows, Table
from issuetree.sources.streams import UNDECODABLE, Stream

_LONGEST_HEADLINE = 200


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    if not options.of_articles:
        yield Table(stream.name, _lines(stream, options), has_header=False)
        return
    text = stream.text().replace("\r\n", "\n").replace("\r", "\n").strip()
    first, _, rest = text.partition("\n")
    first = first.strip()
    has_headline = (
        rest and len(first) <= _LONGEST_HEADLINE and (first.endswith("..") or not first.endswith((".", "。")))
    )
    title, body = (first.removeprefix("# "), rest) if has_headline else ("", text)
    file = well_formed(PurePath(stream.name).name)
    row = {"id": xxh3_64_hexdigest(f"{file}\0{text}".encode()), "title": title, "body": body, "file": file}
    yield Table(stream.name, iter([(1, row)] if text else []), is_document=True)


def _lines(stream: Stream, options: Options) -> Rows:
    column = None
    for number, line in enumerate(stream.lines(options), 1):
        if UNDECODABLE in line:
            options.report(stream.name, number, stream.undecodable)
        elif text := line.strip():
            if column is None and text.isalpha() and fold(text) in options.known:
                column = text
                continue
            column = column or "1"
            yield number, {column: text}
