ui_sources += files(
  'rv-assistant-chat.c',
  'rv-assistant-panel.c',
  'rv-proposal.c',
)
