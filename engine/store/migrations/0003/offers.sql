-- Offers that have left their items, so that one which returns is compared with how it was.
CREATE TABLE absent_offers (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    item_id TEXT NOT NULL,
    offer TEXT NOT NULL,  -- Its source, a slash, and its variant's name.
    price REAL,
    options BLOB NOT NULL,
    is_sold_out INTEGER NOT NULL,  -- Its source said so. Otherwise it just went missing.
    time REAL NOT NULL,
    PRIMARY KEY (catalog, item_id, offer)
) WITHOUT ROWID;

INSERT OR REPLACE INTO absent_offers
SELECT catalog, item_id,
    coalesce((SELECT name FROM sources s WHERE s.catalog = d.catalog ORDER BY id), 'main') || '/',
    price, x'7b7d', 0, time
FROM departed d ORDER BY time;

-- Listings that have left their sources, so that each is known again under any id.
CREATE TABLE departures (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    item_id TEXT NOT NULL,
    source TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,  -- A hash of what it is,
    own_key INTEGER,               -- and one of what its source called it.
    traits BLOB NOT NULL,          -- What tells it from another item under the same key.
    time REAL NOT NULL,
    UNIQUE (catalog, item_id, source)
);

CREATE INDEX departures_by_fingerprint ON departures (catalog, fingerprint);

CREATE INDEX departures_by_key ON departures (catalog, own_key);

INSERT OR REPLACE INTO departures
SELECT catalog, item_id, '', fingerprint, NULL, x'7b7d', time FROM departed ORDER BY time;

DROP TABLE departed;

-- The price at which a chat last knew an item, for each variant that it was told of.
CREATE TABLE new_told (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    variant TEXT NOT NULL,
    price REAL,
    unit TEXT,  -- The price's. NULL is taken as today's.
    round INTEGER,  -- The last round of news in which it was announced, if it ever was.
    PRIMARY KEY (chat, catalog, item_id, variant),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

INSERT INTO new_told SELECT chat, catalog, item_id, '', price, unit, NULL FROM told;

DROP TABLE told;

ALTER TABLE new_told RENAME TO told;

-- A version with several sources keeps each one's items, and those before its last change, in
-- versions of their own. So a load writes only its own source again.
CREATE TABLE needed_versions (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    needed INTEGER NOT NULL,
    PRIMARY KEY (version, needed)
) WITHOUT ROWID;

-- Departures now say which ids the items of a version that was rolled back had.
ALTER TABLE catalogs DROP COLUMN rolled_back;

-- When an item came and what it has cost. One without a row came with the catalog and never changed.
CREATE TABLE item_histories (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    item_id TEXT NOT NULL,
    listed_at REAL,
    prices BLOB NOT NULL,
    PRIMARY KEY (catalog, item_id)
) WITHOUT ROWID;
CREATE INDEX item_histories_by_time ON item_histories (catalog, listed_at) WHERE listed_at NOT NULL;

ALTER TABLE catalogs ADD COLUMN created_at REAL NOT NULL DEFAULT 0;
UPDATE catalogs SET created_at = unixepoch();
