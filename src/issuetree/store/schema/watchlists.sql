-- Saved searches and their alerts. No article's text is kept here, so removing articles leaves none behind.

CREATE TABLE watchlists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    query TEXT NOT NULL,
    outlet TEXT,
    min_articles INTEGER NOT NULL,
    webhook TEXT,
    public_only INTEGER NOT NULL,  -- came over the HTTP API, so its webhook may not be a private address
    created REAL NOT NULL,
    checked INTEGER NOT NULL       -- the largest article key that has been looked at
);

-- The matching articles that a watchlist's owner knows of. Merges, splits and updates all keep an article's id.
CREATE TABLE watched_articles (
    watchlist INTEGER NOT NULL,
    article INTEGER NOT NULL,      -- a hash of its id
    surged INTEGER NOT NULL,       -- it was part of a surge alert
    PRIMARY KEY (watchlist, article)
) WITHOUT ROWID;

CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL,
    watchlist INTEGER NOT NULL,
    kind TEXT NOT NULL,            -- appeared or surged
    story INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    raised REAL NOT NULL,
    due REAL,                      -- when to post it to the webhook; NULL once that is done or given up
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT                     -- of the last attempt
);
CREATE INDEX alerts_by_watchlist ON alerts (watchlist);
CREATE INDEX alerts_due ON alerts (due) WHERE due IS NOT NULL;
