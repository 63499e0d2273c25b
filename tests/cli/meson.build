engine_tests += {'cli': [
  'commands', 'endurance', 'eval-command', 'ocr-commands', 'progress', 'report-command',
]}
