support_sources = files(
  'rv-fixture.c',
  'rv-loopback.c',
  'rv-leaks.c',
  'rv-program.c',
  'rv-sample.c',
  'rv-script-anthropic.c',
  'rv-script-api.c',
  'rv-script-chat.c',
  'rv-script-responses.c',
  'rv-script-server.c',
  'rv-script-services.c',
  'rv-test-import.c',
  'rv-test-limits.c',
  'rv-test-pdf.c',
  'rv-test-scan.c',
  'rv-uninstalled.c',
)

support = static_library('support', support_sources,
  c_args: '-DPAGE_READER="@0@"'.format(page_reader.full_path()),
  include_directories: [src_include, include_directories('..')],
  dependencies: engine_deps,
)

support_dep = declare_dependency(
  link_whole: support,
  include_directories: include_directories('..'),
  dependencies: engine_dep,
)
