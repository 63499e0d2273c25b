engine_sources += files(
  'rv-demo.c',
  'rv-scheduler.c',
  'rv-steps.c',
  'rv-workflow.c',
)
