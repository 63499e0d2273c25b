engine_tests += {
  'server': ['claims', 'http', 'keys', 'mcp', 'outside-decisions', 'racing-clients'],
}

test('clients', find_program('test-clients'),
  args: reviewer_cli,
  suite: 'server',
  env: test_env,
  priority: test_seconds.get('clients', 0),
  protocol: 'tap',
  timeout: 300,
)
