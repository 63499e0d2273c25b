engine_tests += {'document': ['conventions', 'new-language', 'page-reader', 'typography', 'visibility']}

test('photos',
  executable('test-photos', 'test-photos.c',
    dependencies: [support_dep, heif_dep, leptonica_dep, webp_dep],
  ),
  suite: 'document',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test('reading-at-once',
  executable('test-reading-at-once', 'test-reading-at-once.c',
    dependencies: [support_dep, leptonica_dep],
  ),
  suite: 'document',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test('scans',
  executable('test-scans', 'test-scans.c', dependencies: [support_dep, leptonica_dep]),
  suite: 'document',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
