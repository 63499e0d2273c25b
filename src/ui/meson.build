ui_deps = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

ui_sources = [
  gnome.compile_resources('ui-resources', 'ui.gresource.xml',
    source_dir: ['.', '../../data/icons'],
    c_name: 'rv_ui',
  ),
]
ui_sources += files(
  'rv-application.c',
  'rv-columns.c',
  'rv-company-bar.c',
  'rv-compat.c',
  'rv-debug-info.c',
  'rv-item.c',
  'rv-project-chooser.c',
  'rv-project-tasks.c',
  'rv-shortcuts.c',
  'rv-snapshot.c',
  'rv-spelling.c',
  'rv-stand-in-bar.c',
  'rv-toasts.c',
  'rv-widgets.c',
  'rv-window.c',
  'rv-word-diff.c',
  'rv-wording.c',
  'rv-worker.c',
  'rv-workspace.c',
)
subdir('window')
subdir('workspace')
subdir('pages')
subdir('record')
subdir('preferences')
subdir('queue')
subdir('desk')
subdir('exchange')
subdir('workflow')
subdir('lessons')
subdir('catalogs')
subdir('assistant')
subdir('evaluation')
subdir('reports')

ui = static_library('reviewer-ui', ui_sources,
  c_pch: get_option('precompile') ? '../../build-aux/precompiled/ui.h' : [],
  include_directories: src_include,
  dependencies: [engine_deps, ui_deps],
)

ui_dep = declare_dependency(link_whole: ui, dependencies: [engine_dep, ui_deps])
