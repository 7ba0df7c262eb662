-- Readers' comments. They hang on an article's id, which outlives updates of the article.

CREATE TABLE comments (
    key INTEGER PRIMARY KEY,
    article TEXT NOT NULL,
    identity INTEGER NOT NULL,   -- a hash that tells a repeat from a new comment on the same article
    text TEXT NOT NULL,
    published TEXT,              -- ISO 8601 with an offset
    time REAL,
    verdict TEXT NOT NULL,       -- clean, offensive, abusive or unscored
    score REAL,                  -- the probability of `abusive`; NULL when unscored
    offensive_score REAL,        -- the probability of `offensive` or worse
    UNIQUE (article, identity)
);
CREATE INDEX comment_verdicts ON comments (article, verdict, time);
