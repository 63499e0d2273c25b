generator_sources = files(
  'layouts/rv-bilingual-layout.c',
  'layouts/rv-boxed-layout.c',
  'layouts/rv-columns-layout.c',
  'layouts/rv-japanese-layout.c',
  'layouts/rv-letter-layout.c',
  'layouts/rv-logo-layout.c',
  'layouts/rv-nordic-layout.c',
  'layouts/rv-online-layout.c',
  'layouts/rv-plain-layout.c',
  'layouts/rv-remittance-layout.c',
  'layouts/rv-stacked-layout.c',
  'layouts/rv-strip-layout.c',
  'layouts/rv-till-layout.c',
  'layouts/rv-utility-layout.c',
  'rv-bill-details.c',
  'rv-bill-spelling.c',
  'rv-bill-sums.c',
  'rv-bill.c',
  'rv-generated-invoice.c',
  'rv-line-table.c',
  'rv-page-layouts.c',
  'rv-paper.c',
  'rv-text-blocks.c',
  'rv-totals-block.c',
  'rv-wording.c',
)

generator_deps = [
  dependency('json-glib-1.0'),
  dependency('pangocairo'),
  meson.get_compiler('c').find_library('m', required: false),
]
generator_include = [src_include, include_directories('..')]

generator = static_library('generator', generator_sources,
  gnome.compile_resources('wording-resources', 'wording.gresource.xml', c_name: 'wording'),
  include_directories: generator_include,
  dependencies: generator_deps,
)

generator_dep = declare_dependency(
  link_whole: generator,
  include_directories: generator_include,
  dependencies: generator_deps,
)

test('generator',
  executable('test-generator', 'test-generator.c', '../support/rv-leaks.c',
    dependencies: [generator_dep, dependency('poppler-glib', include_type: 'system')],
  ),
  suite: 'generator',
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)

test('generated-invoices',
  executable('test-generated-invoices', 'test-generated-invoices.c',
    dependencies: [generator_dep, support_dep],
  ),
  suite: 'generator',
  env: test_env,
  protocol: 'tap',
  timeout: 600,
)
