ui_sources += files(
  'rv-activity-entry.c',
  'rv-audit-entries.c',
  'rv-comments-view.c',
  'rv-decision-entry.c',
  'rv-entry-list.c',
  'rv-record-panel.c',
  'rv-record-pieces.c',
  'rv-run-entries.c',
  'rv-run-view.c',
  'rv-second-review-entries.c',
)
