engine_tests += {
  'core': [
    'config',
    'decimal',
    'invoice-rules',
    'json',
    'languages',
    'roles',
    'rules',
    'spelling',
  ],
}
