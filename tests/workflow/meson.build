engine_tests += {'workflow': ['draft', 'routing', 'scheduler', 'unattended']}
