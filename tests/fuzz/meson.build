fuzz_targets = files(
  'rv-fuzz-importers.c',
  'rv-fuzz-rules.c',
  'rv-fuzz-streams.c',
  'rv-fuzz-values.c',
)

test('seeds',
  executable('test-seeds', 'test-seeds.c', fuzz_targets, dependencies: support_dep),
  suite: 'fuzz',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

# build-aux/fuzz links it with libFuzzer. Here it is only kept compiling.
static_library('fuzzer', 'fuzzer.c', dependencies: support_dep.partial_dependency(
  compile_args: true,
  includes: true,
))
