engine_tests += {'review': ['amounts', 'duplicates', 'editing', 'issues', 'kinds', 'memory', 'catalog-sources', 'proofs', 'second-document']}
