engine_sources += files(
  'rv-azure.c',
  'rv-document-ai.c',
  'rv-document-builder.c',
  'rv-einvoice.c',
  'rv-extractor-result.c',
  'rv-extractors.c',
  'rv-field-names.c',
  'rv-invoice2data.c',
  'rv-textract.c',
)
