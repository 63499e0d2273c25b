engine_tests += {'review': ['issues', 'memory', 'proofs']}
