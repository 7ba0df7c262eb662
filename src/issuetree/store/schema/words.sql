-- What the published methods remember.

CREATE TABLE word_model (part INTEGER PRIMARY KEY, bytes BLOB NOT NULL);  -- the .npz file, in pieces
CREATE TABLE word_clusters (word TEXT PRIMARY KEY, cluster INTEGER NOT NULL) WITHOUT ROWID;  -- -1: no vector
CREATE TABLE word_idf (word TEXT PRIMARY KEY, term INTEGER NOT NULL, idf REAL NOT NULL) WITHOUT ROWID;
