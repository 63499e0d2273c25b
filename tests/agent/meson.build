engine_tests += {
  'agent': [
    'assistant', 'auditor', 'cheating', 'comment-language', 'guided',
    'learning', 'page-check', 'runs', 'second-review',
  ],
}
