engine_tests += {'extractors': []}
