ui_sources += files(
  'rv-editor.c',
  'rv-live-turn.c',
  'rv-lookups.c',
  'rv-refresh.c',
  'rv-review-cache.c',
)
