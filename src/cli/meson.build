cli_sources = files(
  'main.c',
  'rv-catalog-commands.c',
  'rv-evaluation-commands.c',
  'rv-lesson-commands.c',
  'rv-local-commands.c',
  'rv-model-commands.c',
  'rv-output.c',
  'rv-project-commands.c',
  'rv-report-commands.c',
  'rv-setting-commands.c',
  'rv-transaction-commands.c',
  'rv-watch.c',
)
