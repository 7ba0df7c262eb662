CREATE TABLE feeds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL UNIQUE,
    outlet TEXT,                          -- given by the user; replaces the feed's own title
    full_text INTEGER NOT NULL,           -- fetch each item's page
    public_only INTEGER NOT NULL,         -- came over the HTTP API, so may not reach a private address
    title TEXT,
    etag TEXT,
    modified TEXT,
    polled REAL,
    succeeded REAL,
    changed REAL,                         -- when it last had a new item
    failures INTEGER NOT NULL DEFAULT 0,  -- in a row
    error TEXT,
    not_before REAL,                      -- from Retry-After
    items INTEGER NOT NULL DEFAULT 0      -- new items so far
);

-- The items of each feed's last reply, so that an unchanged one is not fetched or added again.
CREATE TABLE feed_items (feed INTEGER NOT NULL, digest INTEGER NOT NULL, PRIMARY KEY (feed, digest)) WITHOUT ROWID;
