ui_sources += files(
  'rv-destination.c',
  'rv-model-editor.c',
  'rv-model-row.c',
  'rv-model-store.c',
  'rv-models-page.c',
  'rv-preferences.c',
  'rv-setting-groups.c',
  'rv-setting-row-text.c',
  'rv-setting-row.c',
  'rv-setting-values.c',
  'rv-workstation-page.c',
)
