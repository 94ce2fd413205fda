-- When a source's latest loads succeeded, which shows the pace of a job that runs elsewhere.
CREATE TABLE arrivals (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    time REAL NOT NULL,
    PRIMARY KEY (source, time)
) WITHOUT ROWID;

-- After this moment its next load is late. NULL while it has no pace.
ALTER TABLE sources ADD COLUMN expected_by REAL;
