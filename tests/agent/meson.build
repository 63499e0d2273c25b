engine_tests += {
  'agent': [
    'assistant', 'auditor', 'cheating', 'guided', 'learning', 'page-check', 'runs', 'second-review',
  ],
}
