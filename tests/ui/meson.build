# tests/ui/test-NAME.c
ui_tests = ['audit-view', 'page-view', 'preferences', 'record-panel', 'workflow-view']

ui_tests += ['desk', 'editing-desk', 'notification', 'program', 'queue-view', 'window']

ui_tests += ['assistant-panel', 'catalogs-view', 'lessons-view', 'local-setup']

ui_tests += ['outside-agents']

ui_tests += ['evaluation-view', 'exchange', 'report-view']

ui_tests += ['accessibility', 'locale', 'project-chooser']

ui_test_args = [
  '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
  '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
]

foreach name : ui_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      c_args: ui_test_args,
      dependencies: [support_dep, ui_dep],
    ),
    depends: [reviewer, schemas, fake_servers],
    suite: 'ui',
    env: test_env,
    protocol: 'tap',
    is_parallel: false,
    timeout: 300,
  )
endforeach

# It needs a display, as the tests above do.
benchmark('desk',
  executable('bench-desk', 'bench-desk.c',
    c_args: ui_test_args,
    dependencies: [support_dep, ui_dep],
  ),
  depends: schemas,
  timeout: 900,
)
