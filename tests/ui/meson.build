# tests/ui/test-NAME.c
ui_tests = ['page-view', 'preferences', 'record-panel']

foreach name : ui_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, ui_dep]),
    suite: 'ui',
    env: test_env,
    protocol: 'tap',
    is_parallel: false,
    timeout: 300,
  )
endforeach
