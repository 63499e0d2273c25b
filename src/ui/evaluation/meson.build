ui_sources += files(
  'rv-evaluation-form.c',
  'rv-evaluation-request.c',
  'rv-evaluation-view.c',
  'rv-scorecard.c',
)
