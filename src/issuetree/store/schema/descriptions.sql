-- Caches of what describe/ makes of a node. A row counts only while its stamp is the one that the reader expects.

CREATE TABLE captions (
    node INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL,   -- ends with a hash of its inputs, so it can outlive a revision that left them alone
    labels TEXT NOT NULL,  -- one a line: the best, then those to use if a sibling has it
    headline TEXT NOT NULL,
    headline_key INTEGER NOT NULL
);

CREATE TABLE digests (node INTEGER PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL);  -- JSON
