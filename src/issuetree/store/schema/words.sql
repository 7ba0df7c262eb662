-- What the published methods remember.

CREATE TABLE word_model (part INTEGER PRIMARY KEY, bytes BLOB NOT NULL);  -- the .npz file, in pieces
CREATE TABLE word_clusters (word TEXT PRIMARY KEY, cluster INTEGER NOT NULL) WITHOUT ROWID;  -- -1: no vector
-- How many articles have each word. A word is kept as a hash, so that a removed article leaves no text behind.
CREATE TABLE idf_table (word INTEGER PRIMARY KEY, articles INTEGER NOT NULL);
