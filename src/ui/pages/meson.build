ui_sources += files(
  'rv-page-cache.c',
  'rv-page-canvas.c',
  'rv-page-layout.c',
  'rv-page-paint.c',
  'rv-page-snippet.c',
  'rv-page-view.c',
  'rv-thumbnails.c',
)
