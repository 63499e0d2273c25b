engine_tests += {'review': ['editing', 'issues', 'memory', 'origins', 'proofs']}
