engine_tests += {'store': ['backup', 'lessons', 'project', 'queue', 'transactions']}
