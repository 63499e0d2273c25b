engine_tests += {'review': ['issues', 'memory', 'origins', 'proofs']}
