engine_tests += {'llm': ['chat', 'llm', 'models', 'probe']}
