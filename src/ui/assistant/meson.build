ui_sources += files(
  'rv-assistant-panel.c',
  'rv-inquiry.c',
  'rv-proposal.c',
)
