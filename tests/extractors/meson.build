engine_tests += {'extractors': ['extractors', 'public-samples']}

benchmark('rows',
  executable('bench-rows', 'bench-rows.c', dependencies: support_dep),
  env: test_env,
  timeout: 900,
)
