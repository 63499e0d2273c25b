ui_sources += files(
  'rv-deliveries-view.c',
  'rv-exchange-bars.c',
  'rv-export-form.c',
  'rv-file-rows.c',
  'rv-webhook-key-group.c',
)
