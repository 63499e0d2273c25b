engine_tests += {
  'workflow': ['draft', 'extract', 'reassignment', 'receipt-rivals', 'receipts', 'routing', 'scheduler', 'unattended'],
}
