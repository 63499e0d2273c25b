benchmark('catalog',
  executable('bench-catalog', 'bench-catalog.c', dependencies: engine_dep),
  timeout: 900,
)

benchmark('checks',
  executable('bench-checks', 'bench-checks.c', dependencies: engine_dep),
  args: files('decisions.json'),
  env: test_env,
  timeout: 300,
)

benchmark('runs',
  executable('bench-runs', 'bench-runs.c', dependencies: support_dep),
  env: test_env,
  timeout: 120,
)
