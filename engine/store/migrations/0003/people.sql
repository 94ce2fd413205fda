-- An item that was hidden only because it had been seen says nothing about a person's taste.
ALTER TABLE marks ADD COLUMN was_seen INTEGER NOT NULL DEFAULT 0;
