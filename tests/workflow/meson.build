engine_tests += {
  'workflow': ['draft', 'extract', 'reassignment', 'routing', 'scheduler', 'unattended'],
}
