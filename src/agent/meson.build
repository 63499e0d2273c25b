engine_sources += files(
  'rv-agent.c',
  'rv-brief.c',
  'rv-conversation.c',
  'rv-page-check.c',
  'rv-tools-reading.c',
  'rv-tools-writing.c',
  'rv-tools.c',
)
