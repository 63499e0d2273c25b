engine_tests += {
  'workflow': ['draft', 'extract', 'reassignment', 'receipt-rivals', 'receipts', 'routing', 'scheduler', 'till-slips', 'unattended'],
}
