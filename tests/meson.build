test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
})

subdir('support')

# Each folder adds its programs here, by suite: tests/SUITE/test-NAME.c.
engine_tests = {}
subdir('agent')
subdir('cli')
subdir('core')
subdir('corpus')
subdir('evaluation')
subdir('exchange')
subdir('extractors')
subdir('formats')
subdir('llm')
subdir('document')
subdir('reports')
subdir('review')
subdir('server')
subdir('store')
subdir('workflow')

foreach suite, names : engine_tests
  foreach name : names
    test(name,
      executable('test-' + name, suite / 'test-' + name + '.c', dependencies: support_dep),
      suite: suite,
      depends: reviewer_cli,
      env: test_env,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

subdir('benchmarks')
subdir('fuzz')
subdir('install')
subdir('ui')
