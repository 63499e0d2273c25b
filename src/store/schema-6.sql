-- Format version 6. It adds the class for receipts to the settings, as rv-upgrade.c does.

-- No catalogs have this stamp, so what waits for a person is checked again, by the new rules and labels.
REPLACE INTO properties SELECT 'checked_catalogs', 'outdated' WHERE EXISTS (SELECT 1 FROM transactions);
