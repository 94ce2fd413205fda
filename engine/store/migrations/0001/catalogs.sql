CREATE TABLE catalogs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never reused: old buttons carry it.
    name TEXT UNIQUE,                      -- NULL once dropped, until its rows are purged.
    secret TEXT NOT NULL UNIQUE,
    listed INTEGER NOT NULL DEFAULT 1,
    version INTEGER,                       -- What people see. NULL before the first is published.
    previous INTEGER,                      -- What a rollback restores.
    held INTEGER,                          -- A suspicious refresh, waiting for the operator.
    held_url TEXT,                         -- Where it came from, and whether it was a merge.
    held_merges INTEGER,
    announced INTEGER,                     -- The last version that alerts were decided for.
    news_round INTEGER NOT NULL DEFAULT 0, -- How many times they have been.
    corrections BLOB,
    url TEXT,
    merges INTEGER NOT NULL DEFAULT 0,
    expire_days REAL NOT NULL,
    refresh_hours REAL NOT NULL DEFAULT 1, -- 0 is never.
    refreshed_at REAL NOT NULL DEFAULT 0,
    trouble TEXT,                          -- Why the last refresh from the URL was not applied.
    reminded_at REAL NOT NULL DEFAULT 0,
    forgotten INTEGER NOT NULL DEFAULT 0   -- People erased since the crowd prior was fitted.
);

CREATE TABLE scalings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    content BLOB NOT NULL
);

CREATE TABLE priors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scaling INTEGER NOT NULL REFERENCES scalings ON DELETE CASCADE,
    people INTEGER NOT NULL,
    content BLOB NOT NULL
);

CREATE INDEX priors_by_scaling ON priors (scaling);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    scaling INTEGER NOT NULL REFERENCES scalings,
    size INTEGER NOT NULL
);

-- A version's content, in pieces small enough that writing one never holds up a tap.
CREATE TABLE version_pieces (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    part TEXT NOT NULL,
    position INTEGER NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (version, part, position)
);

-- Items exactly as somebody saw them, keyed by a hash of the content. They never change.
CREATE TABLE shown_items (
    id INTEGER PRIMARY KEY,
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    item_id TEXT NOT NULL,
    content BLOB NOT NULL
);

-- Whoever opened the one-time link. Counts only while RATHER_ADMINS is empty.
CREATE TABLE operators (user INTEGER PRIMARY KEY);

-- Operators' loads and corrections, kept until their outcome is on its way to them.
CREATE TABLE jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, content BLOB NOT NULL);
