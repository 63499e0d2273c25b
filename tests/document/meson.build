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
  priority: 20,
  protocol: 'tap',
  timeout: 300,
)

test('neural-engine',
  executable('test-neural-engine', 'test-neural-engine.c',
    dependencies: [support_dep, dependency('pangocairo', include_type: 'system')],
  ),
  suite: 'document',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

foreach name : ['readers', 'scans']
  program = executable('test-' + name, 'test-' + name + '.c',
    dependencies: [support_dep, leptonica_dep],
  )
  foreach suffix, variables : {'': {}, '-on-tesseract': {'REVIEWER_OCR_MODELS': ''}}
    test(name + suffix, program,
      suite: 'document',
      env: test_variables + variables,
      priority: 20,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach
