engine_sources += files(
  'rv-anchors.c',
  'rv-evidence.c',
  'rv-headings.c',
  'rv-hints.c',
  'rv-labelled-values.c',
  'rv-labels.c',
  'rv-party-names.c',
  'rv-picking.c',
  'rv-printed-rows.c',
  'rv-second-document.c',
  'rv-title-words.c',
  'rv-titles.c',
)
