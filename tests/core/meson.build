engine_tests += {'core': ['config', 'decimal', 'invoice-rules', 'json', 'rules', 'spelling']}
