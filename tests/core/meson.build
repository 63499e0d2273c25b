engine_tests += {
  'core': [
    'config',
    'decimal',
    'decision',
    'invoice-rules',
    'json',
    'languages',
    'message',
    'roles',
    'rules',
    'spelling',
  ],
}
