engine_sources += files(
  'rv-conventions.c',
  'rv-direction.c',
  'rv-document-text.c',
  'rv-file-kind.c',
  'rv-finder.c',
  'rv-ink.c',
  'rv-layout.c',
  'rv-ocr-models.c',
  'rv-ocr-status.c',
  'rv-page-reader.c',
  'rv-page-sharing.c',
  'rv-pdf.c',
  'rv-print-match.c',
  'rv-print-ocr.c',
  'rv-raised-cents.c',
  'rv-read-job.c',
  'rv-reader-process.c',
  'rv-reader-protocol.c',
  'rv-reader-threads.c',
  'rv-slanted-text.c',
  'rv-slips.c',
  'rv-spans.c',
  'rv-strikes.c',
  'rv-typescript.c',
  'rv-warp.c',
  'rv-words.c',
)

page_reader_name = 'reviewer-page-reader'
page_reader_config = configuration_data()
page_reader_config.set_quoted('PAGE_READER_DIR', get_option('prefix') / get_option('libexecdir'))
page_reader_config.set_quoted('PAGE_READER_NAME', page_reader_name)
page_reader_config.set_quoted('OCR_MODELS_DIR',
  get_option('prefix') / get_option('datadir') / meson.project_name() / 'ocr',
)
configure_file(output: 'rv-page-reader-config.h', configuration: page_reader_config)
