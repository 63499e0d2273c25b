engine_tests += {'exchange': ['extraction']}
