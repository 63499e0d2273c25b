engine_tests += {'extractors': ['einvoice-terms', 'extractors', 'public-samples', 'textract']}

benchmark('rows',
  executable('bench-rows', 'bench-rows.c', dependencies: support_dep),
  env: test_env,
  timeout: 900,
)
