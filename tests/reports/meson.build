engine_tests += {'reports': ['report']}
