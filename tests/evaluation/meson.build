engine_tests += {'evaluation': ['evaluation', 'trials']}
