engine_tests += {
  'exchange': [
    'catalogs',
    'csv',
    'csv-writer',
    'export',
    'extraction',
    'hanging-webhook',
    'intake',
    'vendor-list',
  ],
}
