/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-lessons-private.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"

#define MAX_NAME 80
#define MAX_OVERVIEW 2000
#define VERSIONS_KEPT 50

static gboolean
is_agent (const RvLessonEditor *editor)
{
  return editor->actor.source == RV_SOURCE_AGENT;
}

static gboolean
check_limits (RvProject *project, const char *step, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT count(*) AS count, sum(length(CAST(content ->> 'line' AS BLOB))) AS bytes "
      "FROM " RV_SQL_LESSONS "WHERE step = ? AND name != '' AND deletion IS NULL",
      "s", step);
  JsonObject *row = rv_json_object_at (rows, 0);

  if (rv_json_int (row, "count", 0) > RV_LESSONS_MAX)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("A step can have %d lessons at most. Merge or delete some first."),
                    RV_LESSONS_MAX);
  if (rv_json_int (row, "bytes", 0) > RV_LESSONS_MAX_LINE_BYTES)
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("The lines of a step’s lessons can take %d KB at most. Merge or delete some first."),
        RV_LESSONS_MAX_LINE_BYTES / 1024);
  return rows != NULL;
}

static gboolean
check_unpinned (JsonObject *lesson, GError **error)
{
  return !rv_json_boolean (lesson, "pinned", FALSE) ||
         rv_fail (error, RV_ERROR_REFUSED, _ ("The lesson “%s” is pinned."),
                  rv_json_string (lesson, "name"));
}

static gboolean
check_owner (JsonObject *lesson, const RvLessonEditor *editor, GError **error)
{
  if (!is_agent (editor))
    return TRUE;

  if (rv_source_read (lesson) == RV_SOURCE_PERSON &&
      !rv_text_is_blank (rv_json_string (lesson, "text")))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("A person wrote this, so the agent can only read it."));
  return check_unpinned (lesson, error);
}

static JsonObject *
merge_parts (const char *name, JsonObject *old, JsonObject *given, GError **error)
{
  g_autoptr (JsonObject) content = json_object_new ();

  for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
    {
      const char *text =
          rv_json_string (rv_json_string (given, part->name) != NULL ? given : old, part->name);
      gboolean is_text = g_str_equal (part->name, "text");
      int max_length = *name == '\0' ? MAX_OVERVIEW : part->max_length;
      g_autofree char *tidy = is_text ? g_strstrip (g_strdup (text != NULL ? text : ""))
                                      : rv_text_tidy (text != NULL ? text : "");

      if (*name != '\0' && part->required && *tidy == '\0')
        g_set_error (error, RV_ERROR, RV_ERROR_REFUSED, _ ("“%s” is empty."), _ (part->title));
      else if (g_utf8_strlen (tidy, -1) > max_length)
        g_set_error (error, RV_ERROR, RV_ERROR_REFUSED, _ ("“%s” can have %d characters at most."),
                     _ (part->title), max_length);
      else
        {
          rv_json_put_string (content, part->name, *name != '\0' || is_text ? tidy : NULL);
          continue;
        }
      return NULL;
    }
  return g_steal_pointer (&content);
}

/* A version written by a person resets the lesson's counts. */
static gboolean
add_version (RvProject *project, gint64 id, JsonObject *content, const RvLessonEditor *editor,
             GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autofree char *json = rv_json_print_object (content, FALSE);

  return rv_db_run (
             db, error,
             "INSERT INTO lesson_versions (lesson, at, source, author, visit, content) VALUES (?, ?, ?, ?, ?, ?)",
             "xxssks", id, rv_project_now (project), rv_source_to_string (editor->actor.source),
             editor->actor.name, editor->transaction != NULL ? editor->transaction->visit : 0,
             json) &&
         (is_agent (editor) ||
          rv_db_run (db, error, "UPDATE lessons SET used = 0, helped = 0 WHERE id = ?", "x", id));
}

/* Only the last version from each run is kept, so that one run's edits cannot push out the version
 * that an undo needs. */
static gboolean
prune_versions (RvProject *project, gint64 id, const RvLessonEditor *editor, GError **error)
{
  return rv_db_run (
      rv_project_get_db (project), error,
      "DELETE FROM lesson_versions WHERE lesson = ?1 AND (visit = ?2 OR id IN ("
      "SELECT id FROM lesson_versions WHERE lesson = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?3))",
      "xki", id, editor->transaction != NULL ? editor->transaction->visit : 0, VERSIONS_KEPT);
}

static gboolean
log_edit (RvProject *project, const RvLessonEditor *editor, const char *text, GError **error)
{
  return editor->transaction == NULL ||
         rv_record_activity (project, editor->transaction, &editor->actor, RV_ACTIVITY_LESSON,
                             rv_message_new_text (text), NULL, error);
}

gboolean
rv_lessons_write (RvProject *project, const char *step, const char *name, JsonObject *parts,
                  const RvLessonEditor *editor, GError **error)
{
  RvDb *db;
  g_autofree char *tidy = NULL;
  g_autoptr (RvBatch) batch = NULL;
  g_autoptr (JsonObject) old = NULL;
  g_autoptr (JsonObject) content = NULL;
  gint64 id;
  g_autofree char *text = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (step != NULL, FALSE);
  g_return_val_if_fail (parts != NULL, FALSE);
  g_return_val_if_fail (editor != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  db = rv_project_get_db (project);
  tidy = rv_text_tidy (name);
  batch = rv_db_begin (db, error);
  old = batch != NULL ? rv_lessons_find (project, step, tidy, error) : NULL;
  content = old != NULL && check_owner (old, editor, error) ? merge_parts (tidy, old, parts, error)
                                                            : NULL;
  id = rv_json_int (old, "id", 0);
  text = *tidy == '\0'
             ? g_strdup (_ ("Rewrote the overview of the lessons"))
             : g_strdup_printf (
                   id == 0 ? _ ("Added the lesson “%s”") : _ ("Updated the lesson “%s”"), tidy);
  if (content == NULL)
    return FALSE;
  if (g_utf8_strlen (tidy, -1) > MAX_NAME)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” can have %d characters at most."), _ ("Name"),
                    MAX_NAME);

  if (id == 0 &&
      !rv_db_run (db, error, "INSERT INTO lessons (step, name) VALUES (?, ?)", "ss", step, tidy))
    return FALSE;
  if (id == 0)
    id = rv_db_last_id (db);

  return prune_versions (project, id, editor, error) &&
         add_version (project, id, content, editor, error) && check_limits (project, step, error) &&
         (editor->transaction == NULL ||
          rv_lessons_count (project, step, tidy, "taught", editor->transaction->id,
                            editor->transaction->visit, error)) &&
         log_edit (project, editor, text, error) && rv_batch_commit (batch, error);
}

static gboolean
move_to_deleted (RvProject *project, gint64 id, gint64 visit, GError **error)
{
  return rv_db_run (
      rv_project_get_db (project), error,
      "UPDATE lessons SET deleted_on_visit = ?, deletion = (SELECT coalesce(max(deletion), 0) + 1 FROM lessons) WHERE id = ?",
      "kx", visit, id);
}

/* Lessons that a run still under way has deleted are kept, in case the run is undone. */
static gboolean
prune_deleted (RvProject *project, const char *step, GError **error)
{
  return rv_db_run (
      rv_project_get_db (project), error,
      "DELETE FROM lessons WHERE id IN (SELECT id FROM lessons WHERE step = ? AND deletion IS NOT NULL "
      "ORDER BY deletion DESC LIMIT -1 OFFSET ?) AND NOT EXISTS (SELECT 1 FROM transactions "
      "WHERE state IN ('waiting_for_agent', 'paused') AND visit = deleted_on_visit)",
      "si", step, RV_LESSONS_DELETED_KEPT);
}

gboolean
rv_lessons_delete (RvProject *project, const char *step, const char *name,
                   const RvLessonEditor *editor, GError **error)
{
  g_autoptr (RvBatch) batch = NULL;
  g_autoptr (JsonObject) lesson = NULL;
  g_autofree char *text = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (step != NULL, FALSE);
  g_return_val_if_fail (editor != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  batch = rv_db_begin (rv_project_get_db (project), error);
  lesson = batch != NULL ? rv_lessons_get (project, step, name, error) : NULL;
  text = g_strdup_printf (_ ("Deleted the lesson “%s”"), name);
  if (lesson != NULL && rv_text_is_blank (name))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” is empty."), _ ("Name"));

  return lesson != NULL && check_owner (lesson, editor, error) && check_unpinned (lesson, error) &&
         move_to_deleted (project, rv_json_int (lesson, "id", 0),
                          editor->transaction != NULL ? editor->transaction->visit : 0, error) &&
         prune_deleted (project, step, error) && log_edit (project, editor, text, error) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_lessons_set_pinned (RvProject *project, const char *step, const char *name, gboolean pinned,
                       GError **error)
{
  g_autoptr (JsonObject) lesson = rv_lessons_get (project, step, name, error);

  return lesson != NULL &&
         rv_db_run (rv_project_get_db (project), error,
                    "UPDATE lessons SET pinned = ? WHERE id = ? AND deletion IS NULL", "ix", pinned,
                    rv_json_int (lesson, "id", 0));
}

/* Nothing is changed if the lesson's name is taken, or the step has no room for it. */
static gboolean
undelete (RvProject *project, gint64 id, JsonObject **content, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (JsonArray) rows =
      batch != NULL
          ? rv_db_query (
                db, error,
                "SELECT step, name, content AS \"content:json\", EXISTS (SELECT 1 FROM lessons "
                "WHERE step = l.step AND name = l.name AND deletion IS NULL) AS \"taken:bool\" "
                "FROM " RV_SQL_LESSONS "WHERE l.id = ? AND deletion IS NOT NULL",
                "x", id)
          : NULL;
  JsonObject *row = rv_json_object_at (rows, 0);

  if (rows == NULL)
    return FALSE;
  if (row == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("That lesson is not among the deleted."));
  if (rv_json_boolean (row, "taken", FALSE))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("There is another lesson “%s” now."),
                    rv_json_string (row, "name"));

  if (content != NULL)
    *content = json_object_ref (rv_json_object (row, "content"));
  return rv_db_run (db, error,
                    "UPDATE lessons SET deletion = NULL, deleted_on_visit = NULL WHERE id = ?", "x",
                    id) &&
         check_limits (project, rv_json_string (row, "step"), error) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_lessons_restore (RvProject *project, gint64 id, const RvActor *person, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (JsonObject) content = NULL;

  /* The newest version is replaced by the same text with the person as its author, so that the
   * version before it remains the previous one. */
  return batch != NULL && undelete (project, id, &content, error) &&
         rv_db_run (
             db, error,
             "DELETE FROM lesson_versions WHERE id = (SELECT max(id) FROM lesson_versions WHERE lesson = ?)",
             "x", id) &&
         add_version (project, id, content, &(RvLessonEditor){ *person }, error) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_lessons_restore_previous (RvProject *project, const char *step, const char *name,
                             const RvActor *person, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  g_autoptr (JsonObject) lesson =
      batch != NULL ? rv_lessons_get (project, step, name, error) : NULL;

  if (lesson != NULL && rv_json_object (lesson, "previous") == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no previous version."));

  return lesson != NULL &&
         rv_lessons_write (project, step, name, rv_json_object (lesson, "previous"),
                           &(RvLessonEditor){ *person }, error) &&
         rv_batch_commit (batch, error);
}

/* The restored version may be longer, and other lessons may have used up the room. If the step's
 * limits are then exceeded, the lesson is deleted. */
static gboolean
undo_versions (RvProject *project, const RvTransaction *transaction, gint64 id, GError **error)
{
  RvDb *db = rv_project_get_db (project);

  return rv_db_run (db, error, "DELETE FROM lesson_versions WHERE lesson = ? AND visit = ?", "xx",
                    id, transaction->visit) &&
         rv_db_run (db, error,
                    "DELETE FROM lesson_marks WHERE lesson = ? AND visit = ? AND kind = 'taught'",
                    "xx", id, transaction->visit) &&
         rv_db_run (
             db, error,
             "DELETE FROM lessons WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM lesson_versions WHERE lesson = ?1)",
             "x", id) &&
         (check_limits (project, transaction->step->id, NULL) ||
          move_to_deleted (project, id, 0, error));
}

/* A lesson that a person has pinned or rewritten since is left as it is. */
gboolean
rv_lessons_undo (RvProject *project, const RvTransaction *transaction, GError **error)
{
  RvDb *db;
  g_autoptr (RvBatch) batch = NULL;
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (transaction != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  db = rv_project_get_db (project);
  batch = rv_db_begin (db, error);
  rows = batch != NULL
             ? rv_db_query (
                   db, error,
                   "SELECT l.id, deleted_on_visit IS ?1 AS \"deleted:bool\" FROM " RV_SQL_LESSONS
                   "WHERE NOT pinned AND v.source = 'agent' AND (deleted_on_visit = ?1 OR "
                   "EXISTS (SELECT 1 FROM lesson_versions WHERE lesson = l.id AND visit = ?1))",
                   "x", transaction->visit)
             : NULL;
  for (guint i = 0; i < rv_json_length (rows); i++)
    if (!undo_versions (project, transaction, rv_json_int (rv_json_object_at (rows, i), "id", 0),
                        error))
      return FALSE;

  for (guint i = 0; i < rv_json_length (rows); i++)
    if (rv_json_boolean (rv_json_object_at (rows, i), "deleted", FALSE))
      undelete (project, rv_json_int (rv_json_object_at (rows, i), "id", 0), NULL, NULL);

  return rows != NULL && prune_deleted (project, transaction->step->id, error) &&
         (rv_json_length (rows) == 0 ||
          rv_record_activity (
              project, transaction, NULL, RV_ACTIVITY_LESSON,
              rv_message_new_text (_ ("What this run did to the lessons was undone.")), NULL,
              error)) &&
         rv_batch_commit (batch, error);
}
