ui_sources += files(
  'rv-queue-row.c',
  'rv-queue.c',
  'rv-status.c',
)
