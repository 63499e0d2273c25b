engine_tests += {'llm': ['chat']}
