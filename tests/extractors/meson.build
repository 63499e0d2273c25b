engine_tests += {'extractors': ['extractors', 'public-samples', 'textract']}

benchmark('rows',
  executable('bench-rows', 'bench-rows.c', dependencies: support_dep),
  env: test_env,
  timeout: 900,
)
