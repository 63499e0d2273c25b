engine_tests += {
  'workflow': ['draft', 'extract', 'reassignment', 'receipts', 'routing', 'scheduler', 'unattended'],
}
