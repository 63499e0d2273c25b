-- Format version 3. rv-upgrade.c does the rest.

-- A number such as an invoice's, taken apart, so that a respelling does not hide a duplicate.
ALTER TABLE facts ADD COLUMN digits TEXT;
ALTER TABLE facts ADD COLUMN letters TEXT;
CREATE INDEX facts_by_digits ON facts (class, field, digits) WHERE digits IS NOT NULL;

-- No catalogs have this stamp, so what waits for a person is checked again, by the new rules.
REPLACE INTO properties SELECT 'checked_catalogs', 'outdated' WHERE EXISTS (SELECT 1 FROM transactions);
