# NAME is rv-NAME-witness.c, which defines rv_NAME_witness. Those of a topic are asked in this order.
witnesses = [
  'catalog',
  'printed-parts',
  'hidden-text',
  'party',
  'payment-code',
  'whole-cell',
  'label',
  'company',
  'arithmetic',
  'memory',
  'time',
  'only-value',
  'payment-terms',
  'einvoice',
  'misreading',
  'catalog-row',
  'currency',
  'blind-reading',
  'print',
  'scan',
]

witness_list = []
foreach name : witnesses
  engine_sources += files('rv-@0@-witness.c'.format(name))
  witness_list += 'X (@0@)'.format(name.underscorify())
endforeach

configure_file(output: 'rv-witness-list.h', configuration: {'RV_WITNESSES(X)': ' '.join(witness_list)})
