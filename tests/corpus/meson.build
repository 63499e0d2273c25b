engine_tests += {'corpus': ['cases', 'corpus']}
