ui_deps = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

ui_sources = [gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'rv_ui')]
ui_sources += files(
  'rv-compat.c',
)
subdir('pages')
subdir('record')
subdir('preferences')
subdir('queue')
subdir('desk')

ui = static_library('reviewer-ui', ui_sources,
  include_directories: src_include,
  dependencies: [engine_deps, ui_deps],
)

ui_dep = declare_dependency(link_whole: ui, dependencies: [engine_dep, ui_deps])
