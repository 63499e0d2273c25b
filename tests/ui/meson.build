# tests/ui/test-NAME.c
ui_tests = ['audit-view', 'page-view', 'preferences', 'record-panel', 'workflow-view']

ui_tests += ['desk', 'editing-desk', 'notification', 'program', 'queue-view', 'window']

ui_tests += ['assistant-panel', 'catalogs-view', 'lessons-view', 'local-setup']

ui_tests += ['outside-agents']

ui_tests += ['evaluation-view', 'exchange', 'report-view', 'scan-import']

ui_tests += ['accessibility', 'locale', 'project-chooser']

# Tests run in the build folder. With absolute paths, ccache would compile them anew in each clone.
relative_source_dir = run_command(
  'realpath', '--relative-to', meson.project_build_root(), meson.project_source_root(),
  check: true,
).stdout().strip()
ui_test_args = ['-DBUILD_DIR="."', '-DSOURCE_DIR="@0@"'.format(relative_source_dir)]

on_own_display = find_program('../support/on-own-display')

ui_test_env = environment(
  test_variables + {'ADW_DISABLE_PORTAL': '1', 'GDK_BACKEND': 'x11', 'GSK_RENDERER': 'cairo'},
)

# Software GL only slows the tests down, and leaks.
if dependency('gtk4').version().version_compare('>= 4.16')
  ui_test_env.set('GDK_DISABLE', 'gl,vulkan')
  ui_test_env.set('GDK_DEBUG', 'no-portals')
else
  ui_test_env.set('GDK_DEBUG', 'gl-disable')
endif

foreach name : ui_tests
  test(name, on_own_display,
    args: executable('test-' + name, 'test-' + name + '.c',
      c_args: ui_test_args,
      dependencies: [support_dep, ui_dep],
    ),
    depends: [reviewer, schemas, fake_servers],
    suite: 'ui',
    env: ui_test_env,
    priority: test_seconds.get(name, 0),
    protocol: 'tap',
    timeout: 300,
  )
endforeach

benchmark('desk', on_own_display,
  args: executable('bench-desk', 'bench-desk.c',
    c_args: ui_test_args,
    dependencies: [support_dep, ui_dep],
  ),
  depends: schemas,
  env: {'GDK_BACKEND': 'x11', 'GSK_RENDERER': 'cairo'},
  timeout: 900,
)
