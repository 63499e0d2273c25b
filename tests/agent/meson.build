engine_tests += {'agent': ['auditor', 'cheating', 'page-check', 'runs', 'second-review']}
