engine_sources += files(
  'rv-attendance.c',
  'rv-demo.c',
  'rv-dispatch.c',
  'rv-scheduler.c',
  'rv-steps.c',
  'rv-workflow.c',
)
