-- Counts the figures of docs/reports.md for the one row of "period", into "counts". Every table
-- made here is temporary, and goes with the rollback in rv_statistics_read().

CREATE TEMP TABLE review_steps AS
SELECT version, key AS step, value ->> 'type' AS type
FROM configs, json_each(settings, '$.steps') WHERE value ->> 'type' IN ('agent', 'human');

-- Visits are large and have no index by time, but their ids ascend with it. So the period's are
-- found by halving, with a day to spare for a clock that was set back.
CREATE TEMP TABLE bounds AS
WITH RECURSIVE search (edge, last, stride) AS (
  SELECT starts - 86400, 0, 1 << 40 FROM period UNION ALL
  SELECT ends + 86400, 0, 1 << 40 FROM period UNION ALL
  SELECT edge, last + iif((SELECT entered_at FROM visits WHERE id >= last + stride ORDER BY id
    LIMIT 1) < edge, stride, 0), stride / 2 FROM search WHERE stride > 0)
SELECT min(last) AS low, max(last) AS high FROM search WHERE stride = 0;

-- The reviews and failures of the period's transactions, also those before and after it.
CREATE TEMP TABLE stays (
  transaction_id INTEGER, id INTEGER, step TEXT, type TEXT, at INTEGER, failed INTEGER, action TEXT,
  PRIMARY KEY (transaction_id, id)
) WITHOUT ROWID;

INSERT INTO stays
SELECT v.transaction_id, v.id, v.step, types.type, v.entered_at, v.failed,
  (SELECT action FROM decisions WHERE visit = v.id AND (standing = 'counted' OR source = 'person'))
FROM visits AS v
LEFT JOIN (SELECT step, type, max(version) FROM review_steps GROUP BY step) AS types USING (step)
WHERE (types.type IS NOT NULL OR v.failed) AND v.transaction_id IN (
  SELECT transaction_id FROM visits INDEXED BY visits_by_transaction
  WHERE +id BETWEEN (SELECT low FROM bounds) AND (SELECT high FROM bounds));

-- The visits at which a person was needed, and has decided or is still awaited.
CREATE TEMP TABLE stops (id INTEGER PRIMARY KEY, cause TEXT);

INSERT INTO stops
SELECT id, cause FROM stays CROSS JOIN needs ON visit = id
WHERE action IS NOT NULL OR id IN (SELECT visit FROM transactions WHERE state = 'waiting_for_person');

CREATE TEMP VIEW asked AS
SELECT stays.*, date(at, 'unixepoch', 'localtime', shift, snap) AS span
FROM stays, period WHERE at >= starts AND at < ends AND stays.step = coalesce(period.step, stays.step);

-- An agent's visit, with the first person who was needed before it came to that step again.
CREATE TEMP TABLE reviews AS
WITH followed AS MATERIALIZED (
  SELECT a.*, (
    SELECT h.id FROM stays AS h CROSS JOIN stops ON stops.id = h.id
    WHERE h.transaction_id = a.transaction_id AND h.id > a.id AND NOT EXISTS (
      SELECT 1 FROM stays WHERE transaction_id = a.transaction_id AND id > a.id AND id < h.id
      AND step = a.step) ORDER BY h.id LIMIT 1) AS stop
  FROM asked AS a WHERE type = 'agent'),
answered AS MATERIALIZED (
  SELECT a.*, (SELECT cause FROM stops WHERE id = stop) AS cause,
    (SELECT action FROM stays WHERE transaction_id = a.transaction_id AND id = stop
      AND a.action IS NOT NULL) AS answer,
    action IS 'reject' AND EXISTS (SELECT 1 FROM decisions, json_each(record, '$.findings')
      WHERE visit = a.id AND value ->> 'outcome' = 'defect') AS defect
  FROM followed AS a),
-- A decision's findings hold the changes that stood, so one that was undone is not among them.
changes AS NOT MATERIALIZED (
  SELECT visit, c.value ->> 'operation' AS operation, c.value ->> 'document' AS document,
    c.value ->> 'field' AS field, c.value ->> 'old' AS old, c.value ->> 'new' AS new
  FROM decisions, json_each(record, '$.findings') AS f, json_each(f.value, '$.changes') AS c)
SELECT a.*,
  answer IS NOT NULL AND EXISTS (
    SELECT 1 FROM changes AS theirs CROSS JOIN changes AS own
    WHERE theirs.visit = a.stop AND own.visit = a.id AND theirs.old IS NOT theirs.new
    AND own.document = theirs.document AND ((own.field = theirs.field AND own.new IS theirs.old)
      OR (own.operation = 'insert_row' AND instr(theirs.field, own.field || '.') = 1))) AS changed,
  CASE WHEN action = 'accept' THEN answer IS 'reject'
    WHEN action = 'reject' AND answer = 'accept' THEN
      defect OR NOT EXISTS (SELECT 1 FROM changes WHERE visit = a.stop)
    ELSE 0 END AS reversed
FROM answered AS a;

CREATE TEMP TABLE counts AS
WITH agents AS MATERIALIZED (
  SELECT span, step, cause, answer IS NOT NULL AS checked, changed, reversed, count(*) AS n, CASE
    WHEN changed OR reversed THEN 'outcomes.overturned'
    WHEN action = 'accept' THEN 'outcomes.approved'
    WHEN action = 'reject' AND (defect OR answer IS 'reject') THEN 'outcomes.rejected'
    WHEN action IS NOT NULL THEN 'outcomes.handed_over'
    WHEN failed THEN 'outcomes.failed'
    ELSE coalesce((
      SELECT CASE WHEN kind = 'failure' THEN 'outcomes.failed' WHEN kind = 'rerun' THEN 'reassigned'
        WHEN source = 'person' THEN 'outcomes.taken_over' ELSE 'not_needed' END
      FROM activity WHERE transaction_id = r.transaction_id AND visit = r.id
      AND (kind IN ('failure', 'step') OR (kind = 'rerun' AND source IS NULL))
      ORDER BY id LIMIT 1), 'in_progress') END AS outcome
  FROM reviews AS r GROUP BY span, step, cause, checked, changed, reversed, outcome
  HAVING outcome != 'reassigned'),
reviewed AS (SELECT * FROM agents WHERE outcome GLOB 'outcomes.*'),
people AS MATERIALIZED (
  SELECT span, step, cause, count(*) AS n, CASE
    WHEN action = 'accept' THEN 'people.accepted'
    WHEN action = 'reject' THEN 'people.rejected'
    WHEN action IS NOT NULL THEN 'people.sent_on'
    WHEN cause IS NOT NULL THEN 'people.waiting'
    WHEN EXISTS (SELECT 1 FROM visits WHERE transaction_id = h.transaction_id AND id > h.id)
      THEN 'not_needed'
    ELSE 'in_progress' END AS outcome
  FROM asked AS h LEFT JOIN stops USING (id) WHERE type = 'human'
  GROUP BY span, step, cause, outcome),
arrived AS (
  SELECT span, step, cause, n FROM reviewed UNION ALL
  SELECT span, step, cause, n FROM people WHERE outcome != 'in_progress'),
figures (span, step, figure, n) AS (
  SELECT span, step, 'visits', n FROM agents UNION ALL
  SELECT span, step, 'visits', n FROM people UNION ALL
  SELECT span, step, outcome, n FROM agents UNION ALL
  SELECT span, step, outcome, n FROM people UNION ALL
  SELECT span, step, 'reviews', n FROM reviewed UNION ALL
  SELECT span, step, 'settled', n FROM reviewed
    WHERE outcome IN ('outcomes.approved', 'outcomes.rejected') UNION ALL
  SELECT span, step, 'checked', n FROM reviewed WHERE checked UNION ALL
  SELECT span, step, 'overturned', n FROM reviewed WHERE changed OR reversed UNION ALL
  SELECT span, step, 'overturns.values', n FROM reviewed WHERE changed UNION ALL
  SELECT span, step, 'overturns.decisions', n FROM reviewed WHERE reversed UNION ALL
  SELECT span, step, 'arrivals', n FROM arrived UNION ALL
  SELECT span, step, 'reached_person', n FROM arrived WHERE cause IS NOT NULL UNION ALL
  SELECT span, step, 'reasons.' || cause, n FROM arrived WHERE cause IS NOT NULL UNION ALL
  SELECT span, step, 'audits.' || iif(value ->> 'verdict' = 'passed'
      AND value ->> 'scope' = 'pre_checks', 'pre_checks', value ->> 'verdict'), 1
    FROM reviews AS r CROSS JOIN decisions ON visit = r.id, json_each(record, '$.audit.attempts')
    WHERE verdict IS NOT NULL UNION ALL
  SELECT span, step, 'second_reviews.' || CASE value ->> 'verdict' WHEN 'approve' THEN 'approved'
      WHEN 'send_back' THEN 'sent_back' ELSE 'no_result' END, 1
    FROM reviews AS r CROSS JOIN decisions ON visit = r.id,
      json_each(record, '$.second_review.rounds')
    WHERE review_status IS NOT NULL)
SELECT span, step, figure, sum(n) AS n FROM figures GROUP BY span, step, figure;

CREATE TEMP TABLE spent AS
SELECT date(at, 'unixepoch', 'localtime', shift, snap) AS span, u.step, purpose, model,
  count(*) AS calls, sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens,
  sum(cost) AS cost
FROM period CROSS JOIN usage AS u
WHERE at >= starts AND at < ends AND (period.step IS NULL OR u.step = period.step)
GROUP BY span, u.step, purpose, model;

INSERT INTO counts
SELECT span, step, 'usage.calls', calls FROM spent UNION ALL
SELECT span, step, 'usage.input_tokens', input_tokens FROM spent UNION ALL
SELECT span, step, 'usage.output_tokens', output_tokens FROM spent UNION ALL
SELECT span, step, 'usage.cost', cost FROM spent;
