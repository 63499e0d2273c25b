engine_tests += {'store': ['lessons', 'project', 'queue', 'transactions']}
