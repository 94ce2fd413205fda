-- The Telegram channels whose posts a source is made of.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    username TEXT,
    is_followed INTEGER NOT NULL DEFAULT 0,  -- Otherwise it has only an export's posts.
    changes INTEGER NOT NULL DEFAULT 0,      -- So that a post which comes during a refresh is not missed.
    changed_at REAL NOT NULL DEFAULT 0
);

CREATE TABLE posts (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    id INTEGER NOT NULL,
    time REAL NOT NULL,
    text TEXT NOT NULL,
    edited REAL NOT NULL,
    photo TEXT,
    album TEXT,
    reply_to INTEGER,
    is_forwarded INTEGER NOT NULL,
    renewed_at REAL NOT NULL,  -- Its expiry counts from here.
    verdict INTEGER,           -- An operator's: 1 keeps it in the catalog, and 0 keeps it out.
    fate TEXT,                 -- What the last refresh made of it.
    UNIQUE (channel, id)
);

ALTER TABLE sources ADD COLUMN channel INTEGER;
ALTER TABLE sources ADD COLUMN changes_read INTEGER NOT NULL DEFAULT 0;  -- Of its channel's.
ALTER TABLE catalogs ADD COLUMN subscribers_of INTEGER;  -- Only this channel's may open it.

CREATE TRIGGER source_removed AFTER DELETE ON sources BEGIN
    DELETE FROM channels WHERE id = old.channel AND NOT EXISTS (SELECT 1 FROM sources WHERE channel = old.channel);
END;
CREATE TRIGGER source_left_channel AFTER UPDATE OF channel ON sources BEGIN
    DELETE FROM channels WHERE id = old.channel AND NOT EXISTS (SELECT 1 FROM sources WHERE channel = old.channel);
END;
