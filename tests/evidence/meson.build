engine_tests += {'evidence': ['assess', 'bearing-out', 'candidates', 'captions', 'labels', 'parties', 'payment-codes', 'slips', 'tables', 'witnesses']}
