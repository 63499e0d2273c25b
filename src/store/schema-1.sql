-- Format version 1. Times are seconds since 1970, UTC. JSON is described in docs/formats.md.

CREATE TABLE properties (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

-- Every published configuration. The draft is a property.
CREATE TABLE configs (
  version INTEGER PRIMARY KEY,
  settings TEXT NOT NULL,
  published_at INTEGER NOT NULL
) STRICT;

CREATE TABLE transactions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  config INTEGER NOT NULL REFERENCES configs,
  state TEXT NOT NULL,
  step TEXT NOT NULL,
  visit INTEGER,
  reason TEXT,
  hold TEXT, -- the note of whoever set it apart
  created_at INTEGER NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  summary TEXT NOT NULL DEFAULT '{}',
  content TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX transactions_by_state ON transactions (state);

-- Extraction files as they arrived.
CREATE TABLE extractions (
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  document INTEGER NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (transaction_id, document)
) STRICT;

-- The fields of each document, for rules that ask about other transactions.
CREATE TABLE facts (
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  document INTEGER NOT NULL,
  class TEXT NOT NULL,
  field TEXT NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (transaction_id, document, field)
) STRICT, WITHOUT ROWID;
CREATE INDEX facts_by_key ON facts (class, field, key);

-- A stay at a step, with the content on arrival. Running a step again deletes its visit and the
-- later ones, and with them their runs, findings and decisions.
CREATE TABLE visits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  step TEXT NOT NULL,
  entered_at INTEGER NOT NULL,
  paused_at INTEGER,
  failed INTEGER NOT NULL DEFAULT 0,
  content TEXT NOT NULL
) STRICT;
CREATE INDEX visits_by_transaction ON visits (transaction_id);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
  step_title TEXT NOT NULL,
  runner TEXT NOT NULL,
  model TEXT,
  started_at INTEGER NOT NULL,
  ending TEXT,
  ending_text TEXT,
  seconds REAL NOT NULL DEFAULT 0,
  messages TEXT
) STRICT;
CREATE INDEX runs_by_visit ON runs (visit);

CREATE TABLE turns (
  id INTEGER PRIMARY KEY,
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX turns_by_run ON turns (run);

CREATE TABLE findings (
  id INTEGER PRIMARY KEY,
  visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
  issue TEXT NOT NULL,
  record TEXT NOT NULL,
  UNIQUE (visit, issue)
) STRICT;

-- A visit has one decision at most. An agent's is rewritten here until it counts or is void.
CREATE TABLE decisions (
  visit INTEGER PRIMARY KEY REFERENCES visits ON DELETE CASCADE,
  run INTEGER REFERENCES runs ON DELETE SET NULL,
  at INTEGER NOT NULL,
  source TEXT NOT NULL,
  action TEXT NOT NULL,
  standing TEXT NOT NULL,
  verdict TEXT,
  review_status TEXT,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_run ON decisions (run);

-- The Activity Log is never deleted by a rerun, so it has no foreign keys to visits and runs.
CREATE TABLE activity (
  id INTEGER PRIMARY KEY,
  transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
  visit INTEGER,
  run INTEGER,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  source TEXT,
  author TEXT,
  text TEXT NOT NULL,
  change TEXT
) STRICT;
CREATE INDEX activity_by_transaction ON activity (transaction_id);

-- Every model call. Money was spent, so it outlasts its run.
CREATE TABLE usage (
  id INTEGER PRIMARY KEY,
  transaction_id INTEGER REFERENCES transactions ON DELETE SET NULL,
  run INTEGER,
  at INTEGER NOT NULL,
  step TEXT,
  purpose TEXT NOT NULL,
  model TEXT NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost REAL NOT NULL
) STRICT;
CREATE INDEX usage_by_transaction ON usage (transaction_id);
CREATE INDEX usage_by_run ON usage (run);
CREATE INDEX usage_by_time ON usage (at);

-- Each is the file catalogs/ID.db. Replacing one raises its revision, so that other connections
-- notice.
CREATE TABLE catalogs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  revision INTEGER NOT NULL DEFAULT 1
) STRICT;

-- A step's notes on how kinds of issue were resolved. The one without a name is its overview.
CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  step TEXT NOT NULL,
  name TEXT NOT NULL COLLATE NOCASE,
  pinned INTEGER NOT NULL DEFAULT 0,
  used INTEGER NOT NULL DEFAULT 0,
  helped INTEGER NOT NULL DEFAULT 0,
  used_ever INTEGER NOT NULL DEFAULT 0,
  helped_ever INTEGER NOT NULL DEFAULT 0,
  overturned INTEGER NOT NULL DEFAULT 0,
  deletion INTEGER, -- its place among the deleted, or NULL
  deleted_on_visit INTEGER
) STRICT;
CREATE UNIQUE INDEX lessons_by_name ON lessons (step, name) WHERE deletion IS NULL;

-- The newest is the lesson's text.
CREATE TABLE lesson_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  at INTEGER NOT NULL,
  source TEXT NOT NULL,
  author TEXT NOT NULL,
  visit INTEGER,
  content TEXT NOT NULL
) STRICT;
CREATE INDEX lesson_versions_by_lesson ON lesson_versions (lesson);

-- What a lesson had to do with a review: taught, used, helped or overturned, each once.
CREATE TABLE lesson_marks (
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  kind TEXT NOT NULL,
  visit INTEGER NOT NULL,
  transaction_id INTEGER NOT NULL,
  PRIMARY KEY (lesson, kind, visit)
) STRICT, WITHOUT ROWID;

-- Where a vendor's documents have a field.
CREATE TABLE memory (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  class TEXT NOT NULL,
  vendor_key TEXT NOT NULL,
  field TEXT NOT NULL,
  source TEXT NOT NULL,
  at INTEGER NOT NULL,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX memory_by_vendor ON memory (class, vendor_key, field);

-- The catalog rows that an agent was shown on a visit, which it may take values from.
CREATE TABLE lookups (
  visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
  catalog TEXT NOT NULL COLLATE NOCASE,
  cells TEXT NOT NULL,
  PRIMARY KEY (visit, catalog, cells)
) STRICT, WITHOUT ROWID;

-- The queue. Triggers maintain all that follows, except for the searchable text of the values.

-- The verdict and the second review's status are those of the last decision of an agent. "held" is
-- true of a transaction that is on hold, or whose person's decision can still be taken back.
CREATE VIEW standings AS
SELECT t.id, t.state, t.step, t.visit, t.reason, t.hold, t.summary, t.created_at, t.revision,
  verdict, review_status, hold IS NOT NULL OR EXISTS (SELECT 1 FROM decisions AS own
    WHERE own.visit = t.visit AND own.source = 'person' AND own.standing = 'pending') AS held,
  coalesce(verdict != 'passed' OR review_status IN ('sent_back', 'not_reviewed'), 0) AS not_passed
FROM transactions AS t LEFT JOIN decisions ON decisions.visit = (
  SELECT max(d.visit) FROM visits AS v JOIN decisions AS d ON d.visit = v.id
  WHERE v.transaction_id = t.id AND d.source = 'agent');

-- A lane is a set of transactions that every filter takes all or none of. So a count is a sum over
-- lanes, and the first rows in any order are among the first rows of each lane.
CREATE TABLE lanes (
  id INTEGER PRIMARY KEY,
  state TEXT NOT NULL,
  step TEXT NOT NULL,
  held INTEGER NOT NULL,
  not_passed INTEGER NOT NULL,
  size INTEGER NOT NULL DEFAULT 0,
  queue_group TEXT AS (CASE
    WHEN state = 'waiting_for_person' THEN iif(held, 'on_hold', 'to_review')
    WHEN state IN ('exported', 'rejected') OR held THEN 'done'
    WHEN state = 'failed' THEN 'failed'
    ELSE 'with_agent' END),
  UNIQUE (state, step, held, not_passed)
) STRICT;

-- The keys ascend in the order shown, and an empty value comes last.
CREATE TABLE queue (
  id INTEGER PRIMARY KEY REFERENCES transactions ON DELETE CASCADE,
  lane INTEGER NOT NULL,
  due_key TEXT NOT NULL,
  amount_key REAL NOT NULL,
  arrival_key INTEGER NOT NULL
) STRICT;
CREATE INDEX queue_by_age ON queue (lane);
CREATE INDEX queue_by_due ON queue (lane, due_key);
CREATE INDEX queue_by_amount ON queue (lane, amount_key);
CREATE INDEX queue_by_arrival ON queue (lane, arrival_key);

-- The lane is a word too, so that a search skips what its filter leaves out.
CREATE VIRTUAL TABLE search USING fts5 (
  lane, words, comments, prefix = '1 2 3 4', tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TRIGGER transaction_written AFTER UPDATE ON transactions BEGIN
  INSERT INTO lanes (state, step, held, not_passed)
  SELECT state, step, held, not_passed FROM standings WHERE id = new.id ON CONFLICT DO NOTHING;

  INSERT INTO queue
  SELECT s.id, lanes.id,
    iif(summary ->> 'due' GLOB '[0-9][0-9][0-9][0-9]-*', summary ->> 'due', 'none'),
    coalesce(-CAST(summary ->> 'amount' AS REAL), 1e308), -coalesce(visit, 0)
  FROM standings AS s JOIN lanes USING (state, step, held, not_passed) WHERE s.id = new.id
  ON CONFLICT DO UPDATE SET lane = excluded.lane, due_key = excluded.due_key,
    amount_key = excluded.amount_key, arrival_key = excluded.arrival_key;
END;

CREATE TRIGGER queue_entered AFTER INSERT ON queue BEGIN
  UPDATE lanes SET size = size + 1 WHERE id = new.lane;
  INSERT INTO search (rowid, lane) VALUES (new.id, new.lane);
END;

CREATE TRIGGER queue_moved AFTER UPDATE ON queue WHEN new.lane != old.lane BEGIN
  UPDATE lanes SET size = size + iif(id = new.lane, 1, -1) WHERE id IN (old.lane, new.lane);
  UPDATE search SET lane = new.lane WHERE rowid = new.id;
END;

CREATE TRIGGER queue_left AFTER DELETE ON queue BEGIN
  UPDATE lanes SET size = size - 1 WHERE id = old.lane;
  DELETE FROM search WHERE rowid = old.id;
END;

CREATE TRIGGER commented AFTER INSERT ON activity WHEN new.kind IN ('comment', 'hold') BEGIN
  UPDATE search SET comments = coalesce(comments, '') || ' ' || new.text
  WHERE rowid = new.transaction_id;
END;

CREATE TRIGGER decided AFTER INSERT ON decisions
WHEN new.standing = 'counted' AND new.record ->> 'comment' != '' BEGIN
  UPDATE search SET comments = coalesce(comments, '') || ' ' || (new.record ->> 'comment')
  WHERE rowid = (SELECT transaction_id FROM visits WHERE id = new.visit);
END;
