engine_tests += {
  'store': ['backup', 'lessons', 'output-file', 'project', 'project-folder', 'queue', 'transactions'],
}
