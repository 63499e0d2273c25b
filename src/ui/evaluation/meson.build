ui_sources += files(
  'rv-evaluation-form.c',
  'rv-evaluation-task.c',
  'rv-evaluation-view.c',
  'rv-scorecard.c',
)
