ui_sources += files(
  'rv-decision-bar.c',
  'rv-desk-actions.c',
  'rv-desk.c',
  'rv-fix-list.c',
  'rv-form.c',
  'rv-issue-list.c',
  'rv-table-row.c',
  'rv-table-view.c',
  'rv-value-entry.c',
  'rv-value-note.c',
)
