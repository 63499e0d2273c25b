engine_tests += {'pages': ['evidence', 'visibility']}
