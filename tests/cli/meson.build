engine_tests += {'cli': ['commands', 'endurance', 'eval-command', 'progress', 'report-command']}
