engine_tests += {'pages': ['evidence', 'page-reader', 'visibility']}

test('scans',
  executable('test-scans', 'test-scans.c', dependencies: [support_dep, leptonica_dep]),
  suite: 'pages',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
