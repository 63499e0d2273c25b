engine_tests += {
  'agent': [
    'assistant', 'audit-questions', 'auditor', 'auditor-exam',
    'blind-reading', 'brief', 'cheating', 'class-change',
    'comment-language', 'demo', 'guided', 'learning', 'looking', 'page-check', 'runs',
    'second-review', 'witness-exam',
  ],
}
