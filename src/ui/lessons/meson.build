ui_sources += files(
  'rv-lesson-errands.c',
  'rv-lesson-form.c',
  'rv-lesson-pages.c',
  'rv-lesson-table.c',
  'rv-lessons-view.c',
  'rv-memory-view.c',
)
