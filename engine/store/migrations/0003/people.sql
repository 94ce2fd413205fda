-- Whether the mark counts towards a person's taste. One that hides an item only because it had
-- been seen does not, and a saved item does only if an alert had announced it.
ALTER TABLE marks ADD COLUMN teaches INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET teaches = kind = 'hidden';

-- A note stays when its item is unsaved, so that one wrong tap loses nothing.
CREATE TABLE notes (
    chat INTEGER NOT NULL,
    catalog INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    author INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    title TEXT NOT NULL,  -- The item's, for the author's download.
    text TEXT NOT NULL,
    UNIQUE (chat, catalog, item_id, author),
    FOREIGN KEY (chat, catalog) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX notes_by_author ON notes (author);

-- A single byte stands for an SVM that is to be fitted once the chat pauses.
CREATE INDEX estimates_awaiting_svm ON estimates (chat, catalog) WHERE length(svm) = 1;
