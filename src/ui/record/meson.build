ui_sources += files(
  'rv-activity.c',
  'rv-audit-entries.c',
  'rv-comments-view.c',
  'rv-decision.c',
  'rv-entry-list.c',
  'rv-record-panel.c',
  'rv-record-pieces.c',
  'rv-round-entries.c',
  'rv-run-entries.c',
  'rv-run-view.c',
)
