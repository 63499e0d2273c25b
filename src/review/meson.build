engine_sources += files(
  'rv-candidates.c',
  'rv-change.c',
  'rv-check-proofs.c',
  'rv-check-rows.c',
  'rv-check-values.c',
  'rv-comparison.c',
  'rv-edit.c',
  'rv-findings.c',
  'rv-gate.c',
  'rv-review.c',
  'rv-route.c',
  'rv-row-match.c',
)
