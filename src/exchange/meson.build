engine_sources += files(
  'rv-catalog-import.c',
  'rv-credit-sign.c',
  'rv-csv-writer.c',
  'rv-csv.c',
  'rv-demo-settings.c',
  'rv-demo.c',
  'rv-export-sheet.c',
  'rv-export.c',
  'rv-extraction.c',
  'rv-import.c',
  'rv-incoming.c',
  'rv-intake.c',
  'rv-watcher.c',
  'rv-webhook.c',
)
subdir('extractors')
