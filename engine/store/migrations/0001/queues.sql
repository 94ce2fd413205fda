-- A finished row keeps only its update id, so that a repeat of the update is recognised.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    update_id INTEGER UNIQUE,  -- NULL for what the bot found out by itself.
    received REAL NOT NULL,
    chat INTEGER,
    event BLOB,
    tap TEXT,
    replays INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX inbox_waiting ON inbox (chat) WHERE chat IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    reply BLOB NOT NULL
);
