-- Format version 2.

-- The outbox: an exported transaction on its way to a folder or a webhook. The body goes once it is
-- delivered or withdrawn.
CREATE TABLE deliveries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  visit INTEGER NOT NULL,
  step TEXT NOT NULL,
  kind TEXT NOT NULL,
  target TEXT NOT NULL,
  key TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'pending',
  staged INTEGER NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  cause TEXT,
  created_at INTEGER NOT NULL,
  next_at INTEGER NOT NULL,
  delivered_at INTEGER,
  file_name TEXT NOT NULL,
  media_type TEXT NOT NULL,
  body TEXT
) STRICT;
CREATE INDEX deliveries_by_state ON deliveries (state, next_at);
CREATE INDEX deliveries_by_transaction ON deliveries (transaction_id);

-- Values that are being reviewed again must not arrive as approved.
CREATE TRIGGER export_undone AFTER DELETE ON visits BEGIN
  UPDATE deliveries SET state = 'withdrawn', body = NULL
  WHERE transaction_id = old.transaction_id AND visit = old.id AND state IN ('pending', 'failed');
END;
