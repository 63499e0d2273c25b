engine_tests += {'extractors': ['extractors']}

benchmark('rows',
  executable('bench-rows', 'bench-rows.c', dependencies: support_dep),
  env: test_env,
  timeout: 900,
)
