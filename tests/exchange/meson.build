engine_tests += {'exchange': ['catalogs', 'csv', 'extraction']}
