engine_tests += {
  'agent': [
    'assistant', 'auditor', 'blind-reading', 'cheating', 'comment-language', 'guided',
    'learning', 'page-check', 'runs', 'second-review', 'witness-exam',
  ],
}
