ui_sources += files(
  'rv-deliveries-view.c',
  'rv-exchange-bars.c',
  'rv-export-form.c',
  'rv-file-rows.c',
  'rv-import-request.c',
  'rv-known-view.c',
  'rv-split-view.c',
  'rv-watched-view.c',
  'rv-webhook-key-group.c',
)
