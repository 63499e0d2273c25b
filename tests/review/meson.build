engine_tests += {'review': ['issues', 'proofs']}
