engine_tests += {
  'workflow': ['draft', 'extract', 'reassignment', 'report', 'routing', 'scheduler', 'unattended'],
}
