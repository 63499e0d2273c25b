engine_sources += files(
  'rv-export.c',
  'rv-extraction.c',
  'rv-import.c',
)
