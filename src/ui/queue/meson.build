ui_sources += files(
  'rv-listing.c',
  'rv-queue-row.c',
  'rv-queue-tools.c',
  'rv-queue-view.c',
  'rv-sheaf.c',
  'rv-status.c',
)
