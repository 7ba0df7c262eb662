-- The log of users' corrections, and of removals. Neither holds any text of an article.

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,          -- merge, split, move or rename
    made REAL NOT NULL,
    undone REAL,
    node INTEGER NOT NULL,       -- the survivor, the node split, the destination or the node renamed
    level INTEGER NOT NULL,      -- of that node
    others TEXT NOT NULL,        -- JSON: the nodes merged away, the new part or the nodes moved
    articles INTEGER NOT NULL,   -- how many were moved one by one
    name TEXT,
    trace TEXT NOT NULL          -- JSON: what an undo needs
);

-- The event that each moved article came from. By id, as an update gives an article a new key.
CREATE TABLE correction_articles (
    correction INTEGER NOT NULL,
    article TEXT NOT NULL,
    event INTEGER NOT NULL,
    PRIMARY KEY (correction, article)
) WITHOUT ROWID;
CREATE INDEX corrections_by_article ON correction_articles (article);

-- The nodes that each correction, or its undo, needs pinned. `pins` holds those of them that are live.
CREATE TABLE correction_pins (
    node INTEGER NOT NULL,
    correction INTEGER NOT NULL,
    PRIMARY KEY (node, correction)
) WITHOUT ROWID;

-- For the change feed. An id that is in `articles` has been added again since.
CREATE TABLE removals (
    key INTEGER PRIMARY KEY,     -- the feed's cursor; VACUUM may renumber a plain rowid
    article TEXT NOT NULL UNIQUE,
    numeric_id INTEGER NOT NULL,
    revision INTEGER NOT NULL
);
CREATE INDEX removals_by_revision ON removals (revision);
