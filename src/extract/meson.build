engine_sources += files(
  'rv-classify.c',
  'rv-confidence.c',
  'rv-consistency.c',
  'rv-filling.c',
  'rv-table-filling.c',
  'rv-unfound.c',
)
