/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-lessons.h"

G_BEGIN_DECLS

/* Each lesson as "l", with its newest version as "v". */
#define RV_SQL_LESSONS                                                                             \
  "lessons AS l JOIN lesson_versions AS v "                                                        \
  "ON v.id = (SELECT max(id) FROM lesson_versions WHERE lesson = l.id) "

/* An empty object if there is no such lesson. */
JsonObject *rv_lessons_find (RvProject *project, const char *step, const char *name,
                             GError **error);

G_END_DECLS
