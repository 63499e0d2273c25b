engine_tests += {'cli': ['commands', 'endurance']}
