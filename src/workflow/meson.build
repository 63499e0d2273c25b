engine_sources += files(
  'rv-attendance.c',
  'rv-bulk.c',
  'rv-demo.c',
  'rv-difference.c',
  'rv-dispatch.c',
  'rv-draft.c',
  'rv-outline.c',
  'rv-rule-trial.c',
  'rv-scheduler.c',
  'rv-steps.c',
  'rv-workflow.c',
)
