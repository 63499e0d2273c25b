/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-record.h"

G_BEGIN_DECLS

/* The lessons of an Agent Review step, as docs/formats.md describes them. A step's overview is kept
 * like a lesson, under an empty name. Names ignore case. */

#define RV_LESSON_OVERVIEW ""

#define RV_LESSONS_MAX 150
#define RV_LESSONS_MAX_LINE_BYTES 24576
#define RV_LESSONS_DELETED_KEPT 30

/* Who changes a lesson. */
typedef struct
{
  RvActor actor;
  const RvTransaction *transaction; /* the one that an agent is reviewing; NULL for a person */
} RvLessonEditor;

/* By topic, the most helpful first, and without overviews. A NULL @step lists those of all steps.
 */
JsonArray *rv_lessons_list (RvProject *project, const char *step, GError **error);
JsonArray *rv_lessons_list_deleted (RvProject *project, const char *step, GError **error);

/* An overview that was never written has an empty text. */
JsonObject *rv_lessons_get (RvProject *project, const char *step, const char *name, GError **error);

/* Adds or updates. @parts has any of the names of rv_lesson_parts(); those left out stay as they
 * are. A person who saves the overview empty hands it back to the agent. */
gboolean rv_lessons_write (RvProject *project, const char *step, const char *name,
                           JsonObject *parts, const RvLessonEditor *editor, GError **error);
gboolean rv_lessons_delete (RvProject *project, const char *step, const char *name,
                            const RvLessonEditor *editor, GError **error);

/* Only people pin and restore. Restoring takes the "id" of a deleted lesson. */
gboolean rv_lessons_set_pinned (RvProject *project, const char *step, const char *name,
                                gboolean pinned, GError **error);
gboolean rv_lessons_restore (RvProject *project, gint64 id, const RvActor *person, GError **error);
gboolean rv_lessons_restore_previous (RvProject *project, const char *step, const char *name,
                                      const RvActor *person, GError **error);

/* Counts a lesson as "used", "helped" or "overturned", once for a @visit of transaction @id. An
 * unknown name counts nothing. */
gboolean rv_lessons_count (RvProject *project, const char *step, const char *name, const char *kind,
                           gint64 id, gint64 visit, GError **error);

/* Takes back what the agent did to lessons on the transaction's present visit. */
gboolean rv_lessons_undo (RvProject *project, const RvTransaction *transaction, GError **error);

/* What a lesson is made of. The list ends with a part that has no name. */
typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  int max_length;
  gboolean required;
} RvLessonPart;

const RvLessonPart *rv_lesson_parts (void);

/* Takes back what transaction @id added to the lessons' "overturned" counts. Call it in a batch. */
gboolean rv_lessons_forget_overturns (RvProject *project, gint64 id, GError **error);

G_END_DECLS
