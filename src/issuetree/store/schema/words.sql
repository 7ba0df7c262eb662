-- What the published methods remember.

CREATE TABLE word_model (part INTEGER PRIMARY KEY, bytes BLOB NOT NULL);  -- the .npz file, in pieces
CREATE TABLE word_clusters (word TEXT PRIMARY KEY, cluster INTEGER NOT NULL) WITHOUT ROWID;  -- -1: no vector
CREATE TABLE idf_table (word TEXT PRIMARY KEY, articles INTEGER NOT NULL) WITHOUT ROWID;  -- that have the word
