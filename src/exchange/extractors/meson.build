engine_sources += files(
  'rv-azure.c',
  'rv-document-ai.c',
  'rv-einvoice.c',
  'rv-extractors.c',
  'rv-filling.c',
  'rv-glossary.c',
  'rv-harvest.c',
  'rv-invoice2data.c',
  'rv-textract.c',
)
