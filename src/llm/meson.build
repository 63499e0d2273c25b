engine_sources += files(
  'rv-chat-reader.c',
  'rv-chat-request.c',
  'rv-events.c',
  'rv-keys.c',
  'rv-llm.c',
  'rv-messages.c',
  'rv-model.c',
  'rv-models.c',
  'rv-probe.c',
  'rv-refusal.c',
  'rv-reply.c',
  'rv-tokens.c',
)
