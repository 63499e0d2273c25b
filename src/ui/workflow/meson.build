ui_sources += files(
  'rv-changes.c',
  'rv-diagram.c',
  'rv-draft-store.c',
  'rv-inspector.c',
  'rv-part-list.c',
  'rv-step-card.c',
  'rv-trial-group.c',
  'rv-workflow-view.c',
)
