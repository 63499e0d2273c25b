engine_tests += {'workflow': ['routing', 'scheduler', 'unattended']}
