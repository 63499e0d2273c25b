engine_tests += {'cli': ['commands', 'endurance', 'eval-command', 'report-command']}
