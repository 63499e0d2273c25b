engine_tests += {'workflow': ['draft', 'report', 'routing', 'scheduler', 'unattended']}
