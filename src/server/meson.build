engine_sources += files(
  'rv-background-runner.c',
  'rv-client-config.c',
  'rv-mcp.c',
  'rv-openapi.c',
  'rv-outside-workspace.c',
  'rv-rest.c',
  'rv-server.c',
  'rv-service.c',
  'rv-stdio.c',
)
