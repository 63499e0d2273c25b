engine_tests += {'llm': ['anthropic', 'apis', 'chat', 'llm', 'models', 'probe', 'responses']}
