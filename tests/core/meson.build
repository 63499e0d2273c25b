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
engine_tests += {'core': ['config', 'decimal', 'invoice-rules', 'json', 'message', 'rules', 'spelling']}
