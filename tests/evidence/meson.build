engine_tests += {'evidence': ['assess', 'candidates', 'witnesses']}
