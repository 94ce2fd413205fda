-- No rowid, since one can outlive its row as a signpost in the tree.
CREATE TABLE chats (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    title TEXT,          -- A group's. NULL for a private chat.
    topic INTEGER,
    catalog INTEGER,     -- The one that commands refer to.
    prompt TEXT,         -- What the next typed message answers.
    reachable INTEGER NOT NULL
) WITHOUT ROWID;

-- One chat in one catalog. Having one is also the right to open a link-only catalog.
CREATE TABLE sessions (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    stage TEXT NOT NULL,
    limits BLOB NOT NULL,
    answered INTEGER NOT NULL,  -- Skips do not count.
    question INTEGER,
    left_item INTEGER,
    right_item INTEGER,
    settled REAL NOT NULL,
    PRIMARY KEY (chat, catalog)
) WITHOUT ROWID;

CREATE INDEX sessions_by_catalog ON sessions (catalog);

CREATE TABLE answers (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    position INTEGER NOT NULL,
    question INTEGER NOT NULL,
    left_item INTEGER NOT NULL,
    right_item INTEGER NOT NULL,
    answer TEXT NOT NULL CHECK (answer IN ('left', 'right', 'same', 'skip')),
    time INTEGER NOT NULL,
    PRIMARY KEY (catalog, chat, position),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE TABLE marks (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('saved', 'hidden')),
    shown INTEGER NOT NULL,
    UNIQUE (chat, catalog, item_id),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
);

-- Always what the answers and marks give under the named prior.
CREATE TABLE estimates (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    prior INTEGER NOT NULL,
    mean BLOB NOT NULL,
    effects BLOB NOT NULL,
    sites BLOB NOT NULL,
    svm BLOB NOT NULL,
    UNIQUE (chat, catalog),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX estimates_by_prior ON estimates (catalog, prior);

CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE INDEX invitations_by_chat ON invitations (chat, catalog);

CREATE TABLE members (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    user INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (chat, catalog, user),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE INDEX members_by_user ON members (user);

-- One row: how many people have been forgotten since the file was last rewritten, and when that was.
CREATE TABLE erasures (pending INTEGER NOT NULL, rewritten_at REAL NOT NULL);

INSERT INTO erasures VALUES (0, 0);
