-- Format version 4.

-- The code and arguments of a sentence, as core/rv-message.c writes them. NULL for a plain text.
ALTER TABLE activity ADD COLUMN text_parts TEXT;
ALTER TABLE transactions ADD COLUMN reason_parts TEXT;

-- No catalogs have this stamp, so what waits for a person is checked again. Its issues then have
-- their codes too.
REPLACE INTO properties SELECT 'checked_catalogs', 'outdated' WHERE EXISTS (SELECT 1 FROM transactions);

-- Why a visit to Human Review stopped for a person.
CREATE TABLE needs (
  visit INTEGER PRIMARY KEY REFERENCES visits ON DELETE CASCADE,
  cause TEXT NOT NULL
) STRICT;

-- Earlier formats did not store that, so the rest works it out from what happened before each visit.
CREATE TEMP TABLE review_steps AS
SELECT version, published_at, key AS step, value ->> 'type' AS type,
  value ->> 'review_when' AS review_when, value ->> 'after_agent' AS after_agent,
  value ->> 'spot_checks' AS spot_checks
FROM configs, json_each(settings, '$.steps') WHERE value ->> 'type' IN ('agent', 'human');
CREATE INDEX temp.review_steps_by_step ON review_steps (step, version);

CREATE TEMP TABLE stays (
  transaction_id INTEGER, id INTEGER, step TEXT, type TEXT, at INTEGER, failed INTEGER, action TEXT,
  PRIMARY KEY (transaction_id, id)
) WITHOUT ROWID;

INSERT INTO stays
SELECT v.transaction_id, v.id, v.step, types.type, v.entered_at, v.failed,
  (SELECT action FROM decisions WHERE visit = v.id AND (standing = 'counted' OR source = 'person'))
FROM visits AS v
LEFT JOIN (SELECT step, type, max(version) FROM review_steps GROUP BY step) AS types USING (step)
WHERE (types.type IS NOT NULL OR v.failed);

INSERT INTO needs
WITH stopped AS MATERIALIZED (
  SELECT h.*,
    (SELECT max(a.failed) FROM stays AS a
      WHERE a.transaction_id = h.transaction_id AND a.id < h.id
      AND (a.failed OR (a.type = 'agent' AND a.action != 'accept'))
      AND NOT EXISTS (SELECT 1 FROM stays AS again WHERE again.transaction_id = a.transaction_id
        AND again.id > a.id AND again.id < h.id AND again.step = a.step
        AND (again.failed OR again.action IS NOT NULL))) AS objection,
    (SELECT type = 'agent' AND action IS 'accept' FROM stays
      WHERE transaction_id = h.transaction_id AND id < h.id AND (failed OR action IS NOT NULL)
      ORDER BY id DESC LIMIT 1) AS approved
  FROM stays AS h WHERE type = 'human' AND (action IS NOT NULL OR id IN (
    SELECT visit FROM transactions WHERE state = 'waiting_for_person')))
SELECT h.id, CASE
  WHEN instr(v.content, '"person_only":true') AND EXISTS (
    SELECT 1 FROM json_each(iif(json_valid(v.content), v.content, '{}'), '$.issues')
    WHERE value ->> 'person_only') THEN 'person_only'
  WHEN objection THEN 'failed'
  -- The workflow logs why it stops; a person who takes over goes past it.
  WHEN NOT EXISTS (SELECT 1 FROM activity WHERE transaction_id = h.transaction_id
    AND visit = h.id AND kind = 'step' AND source IS NULL) THEN 'taken_over'
  WHEN objection IS NOT NULL THEN 'handed_over'
  ELSE coalesce((
    SELECT CASE
      WHEN approved AND after_agent = 'everything' THEN 'always'
      WHEN approved AND after_agent = 'changed' AND EXISTS (
        SELECT 1 FROM activity WHERE transaction_id = h.transaction_id AND source = 'agent'
        AND iif(json_valid(change), change ->> 'operation', NULL) != 'confirm' AND visit IN (
          SELECT id FROM stays WHERE transaction_id = h.transaction_id AND id < h.id AND id > (
            SELECT coalesce(max(id), 0) FROM stays WHERE transaction_id = h.transaction_id
            AND id < h.id AND type = 'human' AND action IS NOT NULL))) THEN 'changed'
      WHEN approved THEN 'spot_check'
      WHEN EXISTS (
        SELECT 1 FROM json_each(iif(json_valid(v.content), v.content, '{}'), '$.issues')
        WHERE value ->> 'kind' = 'error' OR review_when IS NOT 'errors') THEN 'issues'
      WHEN review_when = 'always' THEN 'always'
      WHEN spot_checks > 0 THEN 'spot_check' END
    FROM review_steps WHERE step = h.step AND published_at <= h.at
    AND version <= (SELECT config FROM transactions WHERE id = h.transaction_id)
    ORDER BY version DESC LIMIT 1), 'issues') END
FROM stopped AS h JOIN visits AS v ON v.id = h.id;

DROP TABLE temp.stays;
DROP TABLE temp.review_steps;
