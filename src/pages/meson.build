engine_sources += files(
  'rv-anchors.c',
  'rv-captioned.c',
  'rv-conventions.c',
  'rv-evidence.c',
  'rv-file-kind.c',
  'rv-finder.c',
  'rv-grid.c',
  'rv-headings.c',
  'rv-hints.c',
  'rv-ink.c',
  'rv-labels.c',
  'rv-layout.c',
  'rv-names.c',
  'rv-page-reader.c',
  'rv-pdf.c',
  'rv-picking.c',
  'rv-reading.c',
  'rv-second-document.c',
  'rv-second-reading.c',
  'rv-spans.c',
  'rv-title-words.c',
  'rv-titles.c',
  'rv-wire.c',
  'rv-words.c',
)

page_reader_name = 'reviewer-page-reader'
page_reader_config = configuration_data()
page_reader_config.set_quoted('PAGE_READER_DIR', get_option('prefix') / get_option('libexecdir'))
page_reader_config.set_quoted('PAGE_READER_NAME', page_reader_name)
configure_file(output: 'rv-page-reader-config.h', configuration: page_reader_config)
