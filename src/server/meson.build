engine_sources += files(
  'rv-caretaker.c',
  'rv-client-config.c',
  'rv-mcp.c',
  'rv-openapi.c',
  'rv-rest.c',
  'rv-server.c',
  'rv-service.c',
  'rv-stdio.c',
  'rv-workplace.c',
)
