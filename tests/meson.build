test_variables = {
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'REVIEWER_OCR_LANGUAGES': 'eng+deu+fra',
}
test_env = environment(test_variables)

# Roughly the seconds that the slow tests take. The slowest start first, so that no core is left
# idle at the end.
test_seconds = {
  'auditor': 40,
  'cases': 15,
  'cheating': 20,
  'clients': 10,
  'corpus': 50,
  'desk': 20,
  'endurance': 10,
  'exchange': 10,
  'extract': 20,
  'intake': 10,
  'ocr-commands': 15,
  'own-server': 10,
  'racing-clients': 20,
  'scan-import': 10,
  'window': 20,
  'workflow-view': 25,
}

subdir('support')
subdir('generator')

executable('generate-invoices', 'generator/generate-invoices.c', dependencies: generator_dep)

# Each folder adds its programs here, by suite: tests/SUITE/test-NAME.c.
engine_tests = {}
subdir('agent')
subdir('cli')
subdir('core')
subdir('corpus')
subdir('evaluation')
subdir('evidence')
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
      priority: test_seconds.get(name, 0),
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

subdir('benchmarks')
subdir('fuzz')
subdir('install')
subdir('ui')
