engine_deps = [
  cc.find_library('m', required: false),
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('icu-uc', version: '>= 72', include_type: 'system'),
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('libarchive', version: '>= 3.6', include_type: 'system'),
  dependency('libsecret-1', version: '>= 0.20', include_type: 'system'),
  dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system'),
  dependency('libxml-2.0', version: '>= 2.9', include_type: 'system'),
  dependency('poppler-glib', version: '>= 22.12', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.40', include_type: 'system'),
]

src_include = [root_include, include_directories('.')]

# Lowest layer first: a folder includes only from those before it.
engine_sources = [
  demo_resources,
  language_resources,
  translation_resources,
  gnome.compile_resources('engine-resources', 'engine.gresource.xml', c_name: 'rv_engine'),
]
subdir('core')
subdir('llm')
subdir('document')
subdir('store')
subdir('evidence')
subdir('extract')
subdir('review')
subdir('agent')
subdir('exchange')
subdir('workflow')
subdir('evaluation')
subdir('reports')
subdir('server')

engine = static_library('reviewer', engine_sources,
  include_directories: src_include,
  dependencies: engine_deps,
)

subdir('reader')

# Linked whole, since nothing refers to the constructors that register its resources.
engine_dep = declare_dependency(
  link_whole: engine,
  sources: page_reader_stamp,
  include_directories: src_include,
  dependencies: engine_deps,
)

subdir('cli')
reviewer_cli = executable('reviewer-cli', cli_sources, dependencies: engine_dep, install: true)

subdir('ui')
reviewer = executable('reviewer', 'ui/main.c', schemas, dependencies: ui_dep, install: true)
