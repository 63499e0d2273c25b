engine_tests += {'server': ['claims', 'transports']}

test('clients', find_program('test-clients'),
  args: reviewer_cli,
  suite: 'server',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
