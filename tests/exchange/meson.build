engine_tests += {'exchange': ['catalogs', 'csv', 'csv-writer', 'export', 'extraction', 'intake']}
