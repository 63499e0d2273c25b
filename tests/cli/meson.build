engine_tests += {'cli': ['commands', 'endurance', 'report-command']}
