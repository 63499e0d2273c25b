engine_tests += {'store': ['lessons', 'project', 'transactions']}
