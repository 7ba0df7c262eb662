"""How much input is too much. docs/inputs.md states each of these."""

MB = 1_000_000

ARTICLE_CHARACTERS = 1_000_000  # title, body and keywords together
ID_CHARACTERS = 4_000
ROW_BYTES = 16 * MB
COLUMNS = 2_000
NESTING = 100
STREAMED_FILE_BYTES = 100_000 * MB  # formats read a row at a time
JSON_BYTES = 1_000 * MB
WORKBOOK_BYTES = 2_000 * MB  # unpacked
WORKBOOK_CELLS = 50_000_000
DOCUMENT_BYTES = 32 * MB  # a feed, a page or a text file
DOWNLOAD_BYTES = 500 * MB
EXPANSION = 200  # times the packed size, once past EXPANSION_GRACE_BYTES
EXPANSION_GRACE_BYTES = 64 * MB
ROWS_TO_SETTLE_DATE_ORDER = 100_000


def expands_too_much(packed: int, unpacked: int) -> bool:
    return unpacked > max(EXPANSION_GRACE_BYTES, EXPANSION * packed)


def in_megabytes(size: int) -> str:
    return f"{size / MB:,.0f} MB"
