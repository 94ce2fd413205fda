CREATE TABLE subscriptions (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    active INTEGER NOT NULL,
    top INTEGER NOT NULL,
    daily INTEGER NOT NULL,
    quiet_from INTEGER NOT NULL,  -- Local hours. Equal means never quiet.
    quiet_until INTEGER NOT NULL,
    utc_offset INTEGER,           -- Hours. NULL until the chat says what time it is there.
    sent_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (catalog, chat),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- What each refresh brought, kept while an alert is pending on it.
CREATE TABLE news (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    item_id TEXT NOT NULL,
    round INTEGER NOT NULL,
    before BLOB,  -- The old values of what changed. NULL for a new item.
    PRIMARY KEY (catalog, item_id, round)
) WITHOUT ROWID;

-- The outbox of alerts. It holds no words: an alert is written when it is sent.
CREATE TABLE pending_alerts (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    first_round INTEGER NOT NULL,
    last_round INTEGER NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (chat, catalog),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE INDEX pending_alerts_by_due ON pending_alerts (due);

-- The price at which a chat last knew an item.
CREATE TABLE told (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    price REAL,
    PRIMARY KEY (chat, catalog, item_id),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- Listings that have left, so that one put up again under a new id is known for what it is.
CREATE TABLE departed (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    price REAL,
    time REAL NOT NULL,
    PRIMARY KEY (catalog, fingerprint)
) WITHOUT ROWID;
