engine_tests += {'formats': ['formats']}
