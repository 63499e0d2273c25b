support_sources = files(
  'rv-fixture.c',
  'rv-sample.c',
  'rv-script-server.c',
  'rv-test-pdf.c',
)

support_dep = declare_dependency(
  sources: support_sources,
  include_directories: include_directories('..'),
  dependencies: engine_dep,
)
