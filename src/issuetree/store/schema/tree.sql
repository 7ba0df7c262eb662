-- Times are seconds since the epoch. A revision numbers the commits that change articles or the tree.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);  -- values are JSON

CREATE TABLE articles (
    key INTEGER PRIMARY KEY,     -- order of arrival, never reused; an updated article gets a new one
    id TEXT NOT NULL UNIQUE,
    numeric_id INTEGER NOT NULL, -- the id was given as a number
    title TEXT NOT NULL,
    published TEXT,              -- ISO 8601 with an offset
    time REAL,                   -- NULL when undated or dated in the future
    source TEXT,
    url TEXT,
    language TEXT NOT NULL,      -- ko, zh, en or other
    digest INTEGER NOT NULL,     -- of every field, to tell a repeat from an update
    event INTEGER NOT NULL,
    original INTEGER,            -- for a copy, the key of the report it repeats, in the same event
    revision INTEGER NOT NULL    -- when it was added or last changed event
);
CREATE INDEX articles_by_event ON articles (event);
CREATE INDEX articles_by_time ON articles (time);
CREATE INDEX articles_by_revision ON articles (revision);

CREATE TABLE texts (key INTEGER PRIMARY KEY, body TEXT NOT NULL, keywords TEXT NOT NULL, extra TEXT);

CREATE TABLE nodes (
    id INTEGER PRIMARY KEY,      -- one sequence for all levels, never reused
    level INTEGER NOT NULL,      -- 0 issue, 1 story, 2 event
    parent INTEGER,
    size INTEGER NOT NULL,       -- articles, copies included
    first REAL,                  -- NULL when none of its articles is dated
    last REAL,
    newest INTEGER NOT NULL,     -- the largest key among its articles
    revision INTEGER NOT NULL,   -- when its articles, children, parent or name last changed
    name TEXT                    -- given by a user; replaces the label
);
CREATE INDEX nodes_by_parent ON nodes (parent) WHERE parent IS NOT NULL;
CREATE INDEX nodes_by_time ON nodes (level, last, first);
CREATE INDEX nodes_by_revision ON nodes (revision);
CREATE INDEX issues_by_size ON nodes (size) WHERE level = 0;

-- Ids that are no longer nodes. A target is always a live node, or NULL once all its articles are removed.
CREATE TABLE redirects (id INTEGER PRIMARY KEY, target INTEGER, revision INTEGER NOT NULL);
CREATE INDEX redirects_by_target ON redirects (target);
CREATE INDEX redirects_by_revision ON redirects (revision);

-- Nodes that a user corrected. The engine neither splits them nor merges across their edges.
CREATE TABLE pins (node INTEGER PRIMARY KEY);

-- A vector is a row of cluster/rows.py, and traits are the fields of cluster/groups.py.
CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL, traits BLOB NOT NULL);
CREATE TABLE centres (id INTEGER PRIMARY KEY, vector BLOB NOT NULL, traits BLOB NOT NULL);

-- In how many articles each term occurs: the sum of these parts, each two arrays of little-endian uint32.
CREATE TABLE term_counts (part INTEGER PRIMARY KEY AUTOINCREMENT, terms BLOB NOT NULL, counts BLOB NOT NULL);
