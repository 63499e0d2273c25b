ui_sources += files(
  'rv-lesson-form.c',
  'rv-lesson-pages.c',
  'rv-lesson-table.c',
  'rv-lesson-tasks.c',
  'rv-lessons-view.c',
  'rv-memory-view.c',
)
