engine_tests += {'workflow': ['draft', 'extract', 'report', 'routing', 'scheduler', 'unattended']}
