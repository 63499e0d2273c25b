page_reader_sources = files(
  'main.c',
  'rv-character-list.c',
  'rv-digit-check.c',
  'rv-exif.c',
  'rv-file-reader.c',
  'rv-image-cleaning.c',
  'rv-ocr-glyphs.c',
  'rv-ocr.c',
  'rv-page-ocr.c',
  'rv-photos.c',
  'rv-qr-codes.c',
  'rv-rendition.c',
  'rv-watchdog.c',
)

subdir('onnxruntime')

leptonica_dep = dependency('lept', version: '>= 1.82', include_type: 'system')
page_reader_deps = [
  dependency('cairo-pdf', include_type: 'system'),
  leptonica_dep,
  onnxruntime_dep,
  dependency('tesseract', version: '>= 5.3', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('zbar', version: '>= 0.23.1', include_type: 'system'),
]

# It takes from the engine only what it calls, and so starts without the other libraries.
page_reader = executable(page_reader_name, page_reader_sources,
  include_directories: src_include,
  link_with: engine,
  dependencies: [engine_deps, page_reader_deps],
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
