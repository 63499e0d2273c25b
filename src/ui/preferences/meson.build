ui_sources += files(
  'rv-destination.c',
  'rv-model-editor.c',
  'rv-model-row.c',
  'rv-model-store.c',
  'rv-models-page.c',
  'rv-preferences.c',
)
