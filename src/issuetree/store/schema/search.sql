-- The search index. It is built when first needed, and any part of it may be dropped.

-- A block is the articles whose keys are above `after` and at most `upto`. It has one segment, or more if they are long.
CREATE TABLE search_segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    after INTEGER NOT NULL,
    upto INTEGER NOT NULL,
    articles INTEGER NOT NULL,
    layout BLOB NOT NULL
);
CREATE INDEX search_blocks ON search_segments (after, upto, articles);

CREATE TABLE search_buckets (
    id INTEGER PRIMARY KEY,      -- the segment's id * 512 + the bucket
    directory BLOB NOT NULL,
    gaps BLOB NOT NULL
);
