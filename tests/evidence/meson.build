engine_tests += {'evidence': ['assess', 'candidates', 'captions', 'labels', 'parties', 'payment-codes', 'tables', 'witnesses']}
