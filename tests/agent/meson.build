engine_tests += {'agent': ['cheating', 'page-check', 'runs']}
