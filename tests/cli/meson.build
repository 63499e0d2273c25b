engine_tests += {'cli': ['commands']}
