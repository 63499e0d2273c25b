engine_tests += {'corpus': ['corpus']}
