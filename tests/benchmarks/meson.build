benchmark('catalog',
  executable('bench-catalog', 'bench-catalog.c', dependencies: engine_dep),
  timeout: 900,
)
