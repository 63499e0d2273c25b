ui_sources += files(
  'rv-bar-chart.c',
  'rv-report-sheet.c',
  'rv-report-view.c',
)
