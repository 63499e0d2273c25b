engine_tests += {
  'agent': ['assistant', 'auditor', 'cheating', 'learning', 'page-check', 'runs', 'second-review'],
}
