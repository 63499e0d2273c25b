engine_tests += {'formats': ['formats', 'upgrade']}
