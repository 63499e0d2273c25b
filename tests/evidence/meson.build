engine_tests += {'evidence': ['assess', 'candidates', 'labels', 'witnesses']}
