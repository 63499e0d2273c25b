ui_sources += files(
  'rv-queue-row.c',
  'rv-queue-view.c',
  'rv-status.c',
)
