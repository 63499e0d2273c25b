ui_sources += files(
  'rv-editor.c',
  'rv-live-turn.c',
  'rv-lookups.c',
  'rv-opening.c',
  'rv-refresh.c',
  'rv-request.c',
  'rv-review-cache.c',
)
