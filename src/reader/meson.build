page_reader_sources = files(
  'main.c',
  'rv-character-list.c',
  'rv-exif.c',
  'rv-file-reader.c',
  'rv-heif.c',
  'rv-jpeg.c',
  'rv-ocr-cache.c',
  'rv-ocr-engine.c',
  'rv-other-scripts.c',
  'rv-page-ocr.c',
  'rv-photos.c',
  'rv-picture-ocr.c',
  'rv-pix.c',
  'rv-qr-codes.c',
  'rv-rendition.c',
  'rv-text-layer.c',
  'rv-watchdog.c',
  'rv-webp.c',
  'tesseract/rv-digit-check.c',
  'tesseract/rv-image-cleaning.c',
  'tesseract/rv-tesseract-engine.c',
  'tesseract/rv-tesseract.c',
  'tesseract/rv-word-glyphs.c',
)

subdir('onnxruntime')
if onnxruntime_dep.found()
  page_reader_sources += files(
    'neural/rv-levelling.c',
    'neural/rv-line-detection.c',
    'neural/rv-line-glyphs.c',
    'neural/rv-line-ink.c',
    'neural/rv-line-map.c',
    'neural/rv-line-recognition.c',
    'neural/rv-line-spacing.c',
    'neural/rv-neural-engine.c',
    'neural/rv-onnx-model.c',
    'neural/rv-spelling.c',
  )
endif

leptonica_dep = dependency('lept', version: '>= 1.82', include_type: 'system')
heif_dep = dependency('libheif', version: '>= 1.15', include_type: 'system')
webp_dep = dependency('libwebp', version: '>= 1.2', include_type: 'system')
page_reader_deps = [
  dependency('cairo-pdf', include_type: 'system'),
  heif_dep,
  leptonica_dep,
  onnxruntime_dep,
  webp_dep,
  dependency('tesseract', version: '>= 5.3', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('zbar', version: '>= 0.23.1', include_type: 'system'),
]

# It takes from the engine only what it calls, and so starts without the other libraries.
page_reader = executable(page_reader_name, page_reader_sources,
  include_directories: src_include,
  link_with: engine,
  dependencies: [engine_deps, page_reader_deps],
  build_rpath: onnxruntime_rpath,
  install: true,
  install_rpath: onnxruntime_rpath,
  install_dir: get_option('libexecdir'),
)

# So that building any one program builds the page reader too.
page_reader_stamp = custom_target(
  output: 'page-reader.stamp',
  command: ['touch', '@OUTPUT@'],
  depends: page_reader,
)
