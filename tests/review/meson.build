engine_tests += {'review': ['amounts', 'company', 'duplicates', 'editing', 'issues', 'kinds', 'memory', 'catalog-sources', 'proofs', 'second-document', 'teaching']}
