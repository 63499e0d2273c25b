engine_tests += {'review': ['amounts', 'duplicates', 'editing', 'issues', 'kinds', 'memory', 'origins', 'proofs', 'second-document']}
