"""The last step of forgetting someone.

`secure_delete` overwrites a deleted row, but not the stale copies that SQLite left in a page's
unused space while the row was alive. In a test, one chat in a hundred had one. Only rewriting the
file removes them, and taps wait meanwhile, so a large file is rewritten less often.
"""

import time

from engine.store.database import Connection

AT_ONCE_BYTES = 16e6
SECONDS_PER_BYTE = 100 / 1e6
DAY = 86400


def is_due(db: Connection) -> bool:
    pending, rewritten_at, size = db.execute(
        "SELECT pending, rewritten_at, page_count * page_size"
        " FROM erasures, pragma_page_count, pragma_page_size"
    ).fetchone()
    pause = min(DAY, (size - AT_ONCE_BYTES) * SECONDS_PER_BYTE)
    return bool(pending and time.time() >= rewritten_at + pause)


def complete(db: Connection) -> bool:
    """Rewrites the file if that is due, and empties the log. False if a reader held the log."""
    if is_due(db):
        (pending,) = db.execute("SELECT pending FROM erasures").fetchone()
        db.execute("VACUUM")
        db.execute(
            "UPDATE erasures SET pending = max(0, pending - ?), rewritten_at = ?",
            (pending, time.time()),
        )
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
