engine_tests += {'store': ['project', 'transactions']}
