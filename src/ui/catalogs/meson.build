ui_sources += files(
  'rv-catalog-rows.c',
  'rv-catalog-table.c',
  'rv-catalogs-view.c',
  'rv-vendor-list-form.c',
)
