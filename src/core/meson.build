engine_sources += files(
  'rv-json.c',
)
