/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-lessons-private.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"

#define NEVER_HELPED_AFTER "10"

#define VERSION(v)                                                                                 \
  "json_patch(" v ".content, json_object('source', " v ".source, 'author', " v ".author, "         \
  "'at', strftime('%Y-%m-%dT%H:%M:%SZ', " v ".at, 'unixepoch')))"

/* clang-format off */
#define SELECT_LESSONS \
  "SELECT json_patch(" VERSION ("v") ", json_object(" \
  "  'id', l.id, 'step', step, 'name', name, 'pinned', json(iif(pinned, 'true', 'false')), " \
  "  'used', used, 'helped', helped, 'used_ever', used_ever, 'helped_ever', helped_ever, " \
  "  'overturned', overturned, 'never_helped', " \
  "  json(iif(used >= " NEVER_HELPED_AFTER " AND helped = 0, 'true', 'false')), " \
  "  'transactions', json((SELECT json_group_array(DISTINCT transaction_id) FROM lesson_marks " \
  "    WHERE lesson = l.id AND kind = 'taught')), " \
  "  'previous', json((SELECT " VERSION ("p") " FROM lesson_versions AS p " \
  "    WHERE p.lesson = l.id AND p.id < v.id ORDER BY p.id DESC LIMIT 1))" \
  ")) AS \"record:json\" FROM " RV_SQL_LESSONS
/* clang-format on */

const RvLessonPart *
rv_lesson_parts (void)
{
  static const RvLessonPart parts[] = {
    { "topic", N_ ("Topic"), 80, TRUE },
    { "line", N_ ("One line"), 400, TRUE },
    { "text", N_ ("Full text"), 8000, TRUE },
    { "applies_to", N_ ("Where it applies"), 400 },
    { "outcome", N_ ("How it ended"), 400 },
    { "recommended_change", N_ ("Recommended change"), 2000 },
    { NULL },
  };

  return parts;
}

JsonArray *
rv_lessons_list (RvProject *project, const char *step, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_LESSONS
      "WHERE step = coalesce(?, step) AND name != '' AND deletion IS NULL "
      "ORDER BY step, max(helped) OVER (PARTITION BY step, lower(content ->> 'topic')) DESC, "
      "lower(content ->> 'topic'), helped DESC, name",
      "s", step);
  return rv_db_unwrap (rows);
}

/* The latest first. */
JsonArray *
rv_lessons_list_deleted (RvProject *project, const char *step, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   SELECT_LESSONS
                   "WHERE step = coalesce(?, step) AND deletion IS NOT NULL ORDER BY deletion DESC",
                   "s", step);

  return rv_db_unwrap (rows);
}

JsonObject *
rv_lessons_find (RvProject *project, const char *step, const char *name, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      SELECT_LESSONS "WHERE step = ? AND name = trim(?) AND deletion IS NULL", "ss", step, name);

  if (rv_json_length (rows) == 0)
    return rows != NULL ? json_object_new () : NULL;
  return json_object_ref (rv_json_object (rv_json_object_at (rows, 0), "record"));
}

JsonObject *
rv_lessons_get (RvProject *project, const char *step, const char *name, GError **error)
{
  g_autoptr (JsonObject) lesson = rv_lessons_find (project, step, name, error);

  if (lesson == NULL || json_object_get_size (lesson) > 0)
    return g_steal_pointer (&lesson);

  if (*name != '\0')
    {
      g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no lesson “%s”."), name);
      return NULL;
    }

  json_object_set_string_member (lesson, "text", "");
  return g_steal_pointer (&lesson);
}

gboolean
rv_lessons_forget_overturns (RvProject *project, gint64 id, GError **error)
{
  RvDb *db = rv_project_get_db (project);

  return rv_db_run (
             db, error,
             "UPDATE lessons SET overturned = overturned - marks.n FROM (SELECT lesson, "
             "count(*) AS n FROM lesson_marks WHERE kind = 'overturned' AND transaction_id = ? "
             "GROUP BY lesson) AS marks WHERE id = marks.lesson",
             "x", id) &&
         rv_db_run (db, error,
                    "DELETE FROM lesson_marks WHERE kind = 'overturned' AND transaction_id = ?",
                    "x", id);
}

gboolean
rv_lessons_count (RvProject *project, const char *step, const char *name, const char *kind,
                  gint64 id, gint64 visit, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (JsonArray) marked =
      batch != NULL
          ? rv_db_query (db, error,
                         "INSERT OR IGNORE INTO lesson_marks SELECT id, ?, ?, ? FROM lessons "
                         "WHERE step = ? AND name = trim(?) AND deletion IS NULL RETURNING lesson",
                         "sxxss", kind, visit, id, step, name)
          : NULL;

  return marked != NULL &&
         rv_db_run (
             db, error,
             "UPDATE lessons SET used = used + (?1 = 'used'), used_ever = used_ever + (?1 = 'used'), "
             "helped = helped + (?1 = 'helped'), helped_ever = helped_ever + (?1 = 'helped'), "
             "overturned = overturned + (?1 = 'overturned') WHERE id = ?2",
             "sx", kind, rv_json_int (rv_json_object_at (marked, 0), "lesson", 0)) &&
         rv_batch_commit (batch, error);
}
