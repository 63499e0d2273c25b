engine_sources += files(
  'rv-cases.c',
  'rv-decoys.c',
  'rv-evaluation.c',
  'rv-planting.c',
  'rv-playground.c',
  'rv-score.c',
  'rv-truth.c',
)
