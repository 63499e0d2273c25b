test('packaging', find_program('test-packaging'),
  args: meson.project_build_root(),
  depends: [reviewer, reviewer_cli, man_pages],
  suite: 'install',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
