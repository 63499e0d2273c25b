benchmark('catalog',
  executable('bench-catalog', 'bench-catalog.c', dependencies: engine_dep),
  timeout: 900,
)

benchmark('checks',
  executable('bench-checks', 'bench-checks.c', dependencies: [generator_dep, support_dep]),
  args: files('decisions.json'),
  env: test_env,
  timeout: 300,
)

benchmark('extract',
  executable('bench-extract', 'bench-extract.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark('ocr',
  executable('bench-ocr', 'bench-ocr.c', dependencies: support_dep),
  args: files('read_with_rapidocr.py'),
  depends: reviewer_cli,
  env: test_env,
  timeout: 1800,
)

benchmark('reading',
  executable('bench-reading', 'bench-reading.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark('runs',
  executable('bench-runs', 'bench-runs.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark('scans',
  executable('bench-scans', 'bench-scans.c', dependencies: support_dep),
  env: test_env,
  timeout: 1800,
)

xvfb_run = find_program('xvfb-run', required: false)
bench_queue = executable('bench-queue', 'bench-queue.c',
  c_args: [
    '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [support_dep, ui_dep],
)
if xvfb_run.found()
  benchmark('queue', xvfb_run,
    args: ['--auto-servernum', '--server-args=-screen 0 1280x900x24', bench_queue],
    depends: schemas,
    env: {'DBUS_SESSION_BUS_ADDRESS': 'disabled:', 'GDK_BACKEND': 'x11', 'GSK_RENDERER': 'cairo'},
    timeout: 900,
  )
endif

executable('make-set', 'make-set.c', dependencies: support_dep)

benchmark('growth',
  executable('bench-growth', 'bench-growth.c', dependencies: support_dep),
  env: test_env,
  timeout: 1800,
)

evince = find_program('evince', required: false)
x11 = dependency('x11', required: false, include_type: 'system')
if x11.found()
  bench_launch = executable('bench-launch', 'bench-launch.c',
    c_args: '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
    dependencies: [support_dep, x11],
  )
endif
if x11.found() and xvfb_run.found() and evince.found()
  benchmark('launch', xvfb_run,
    args: ['--auto-servernum', '--server-args=-screen 0 1280x900x24 -noreset', bench_launch, evince.full_path()],
    depends: [reviewer, reviewer_cli, schemas],
    env: {
      'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
      'G_TEST_BUILDDIR': meson.project_build_root() / 'tests',
      'GDK_BACKEND': 'x11',
      'GDK_DEBUG': 'gl-disable',
      'GSETTINGS_BACKEND': 'memory',
      'GSK_RENDERER': 'cairo',
      'NO_AT_BRIDGE': '1',
      'GTK_A11Y': 'none',
    },
    timeout: 300,
  )
endif

bench_peers = executable('bench-peers', 'bench-peers.c', dependencies: support_dep)
if find_program('pdftoppm', required: false).found()
  benchmark('peers', bench_peers, depends: reviewer_cli, env: test_env, timeout: 900)
endif
