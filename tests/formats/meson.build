engine_tests += {'formats': ['formats', 'stored-text', 'upgrade']}
