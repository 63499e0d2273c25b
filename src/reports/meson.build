engine_sources += files(
  'rv-report-csv.c',
  'rv-report-figures.c',
  'rv-report-periods.c',
  'rv-report.c',
)
