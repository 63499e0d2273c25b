engine_sources += files(
  'rv-db.c',
  'rv-project.c',
  'rv-record.c',
  'rv-runs.c',
  'rv-transactions.c',
  'rv-visits.c',
)
