-- When the member was told that the group would decide without them.
ALTER TABLE members ADD COLUMN reminded_at REAL;

-- What each change to a list did, so that its owner can undo it. Who made it is not kept.
CREATE TABLE list_edits (
    catalog INTEGER NOT NULL REFERENCES catalogs ON DELETE CASCADE,
    version INTEGER NOT NULL,  -- The one that the change made.
    added TEXT NOT NULL,
    removed BLOB NOT NULL,
    UNIQUE (catalog, version)
);

-- The group keeps looking, and wants no winner and no vote.
ALTER TABLE boards ADD COLUMN is_searching INTEGER NOT NULL DEFAULT 0;
