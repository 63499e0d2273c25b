ui_sources += files(
  'rv-queue-model.c',
  'rv-queue-query.c',
  'rv-queue-row.c',
  'rv-queue-status.c',
  'rv-queue-tools.c',
  'rv-queue-view.c',
)
