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

-- Running a transaction again withdraws its open deliveries, whose values are no longer approved.
CREATE TRIGGER export_undone AFTER DELETE ON visits BEGIN
  UPDATE deliveries SET state = 'withdrawn', body = NULL
  WHERE transaction_id = old.transaction_id AND visit = old.id AND state IN ('pending', 'failed');
END;

-- What an outside agent signs in with. The key itself is never stored, only its SHA-256.
CREATE TABLE integration_keys (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL COLLATE NOCASE,
  hash TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  used_at INTEGER,
  revoked_at INTEGER
) STRICT;
CREATE UNIQUE INDEX integration_keys_by_name ON integration_keys (name) WHERE revoked_at IS NULL;

CREATE TABLE claims (
  visit INTEGER PRIMARY KEY REFERENCES visits ON DELETE CASCADE,
  key INTEGER NOT NULL REFERENCES integration_keys,
  seconds INTEGER NOT NULL,
  called_at INTEGER NOT NULL
) STRICT;

-- The tool calls of outside agents, for the checks to read. They go when the visit ends.
CREATE TABLE outside_calls (
  id INTEGER PRIMARY KEY,
  visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
  key INTEGER NOT NULL REFERENCES integration_keys,
  size INTEGER NOT NULL,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX outside_calls_by_visit ON outside_calls (visit, key, size);

CREATE TRIGGER agent_left AFTER UPDATE OF state, visit ON transactions
WHEN old.state IN ('waiting_for_agent', 'paused')
  AND (new.visit IS NOT old.visit OR new.state NOT IN ('waiting_for_agent', 'paused')) BEGIN
  DELETE FROM claims WHERE visit = old.visit;
  DELETE FROM outside_calls WHERE visit = old.visit;
END;

-- What OCR found at the places of critical values, by place: null, or the print that differs.
CREATE TABLE second_readings (
  transaction_id INTEGER PRIMARY KEY REFERENCES transactions ON DELETE CASCADE,
  prints TEXT NOT NULL
) STRICT;

-- Which transactions have which file, so that one that comes again is recognized.
CREATE TABLE originals (
  hash TEXT NOT NULL,
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  PRIMARY KEY (hash, transaction_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX originals_by_transaction ON originals (transaction_id);

INSERT OR IGNORE INTO originals
SELECT value ->> 'sha256', t.id FROM transactions AS t,
  json_each(iif(json_valid(content), content, '{}'), '$.documents');

CREATE TRIGGER transaction_arrived AFTER UPDATE OF content ON transactions
WHEN old.content = '{}' BEGIN
  INSERT OR IGNORE INTO originals
  SELECT value ->> 'sha256', new.id FROM json_each(new.content, '$.documents');
END;

-- One row at most.
CREATE TABLE watched_folder (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  folder TEXT,
  wait INTEGER NOT NULL,
  problem TEXT
) STRICT;

-- What became of each file that is still there. It is left alone while its signature holds.
CREATE TABLE watched_files (
  uri TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  signature TEXT NOT NULL,
  outcome TEXT NOT NULL,
  hash TEXT,
  message TEXT,
  has_extraction INTEGER NOT NULL,
  is_problem INTEGER NOT NULL,
  transaction_id INTEGER REFERENCES transactions ON DELETE SET NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX watched_problems ON watched_files (hash) WHERE is_problem;
