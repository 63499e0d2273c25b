engine_sources += files(
  'rv-catalog-file.c',
  'rv-catalog-search.c',
  'rv-catalog-writer.c',
  'rv-catalogs.c',
  'rv-db.c',
  'rv-project.c',
  'rv-record.c',
  'rv-runs.c',
  'rv-terms.c',
  'rv-transactions.c',
  'rv-visits.c',
)
