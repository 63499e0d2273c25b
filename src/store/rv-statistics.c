/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-statistics.h"

#include <gio/gio.h>

#include "core/rv-json.h"
#include "store/rv-project-private.h"

#define SCRIPT "/org/example/Reviewer/store/statistics.sql"

/* What SQLite's julianday() gives for the start of day 0 of a GDate. */
#define JULIAN_OFFSET "1721424.5"

/* The two modifiers take SQLite's date() to the first day of a span. */
static const struct
{
  const char *shift;
  const char *snap;
} modifiers[] = {
  [RV_INTERVAL_DAY] = { "+0 days", "+0 days" },
  [RV_INTERVAL_WEEK] = { "-6 days", "weekday 1" },
  [RV_INTERVAL_MONTH] = { "+0 days", "start of month" },
};

static void
count_clear (gpointer data)
{
  RvCount *self = data;

  g_free (self->step);
  g_free (self->figure);
}

static void
model_usage_clear (gpointer data)
{
  RvModelUsage *self = data;

  g_free (self->purpose);
  g_free (self->model);
}

static void
published_step_clear (gpointer data)
{
  RvPublishedStep *self = data;

  g_free (self->id);
  g_free (self->title);
}

/* Makes the temporary tables "counts" and "spent". */
static gboolean
run_script (RvDb *db, const RvStatisticsQuery *query, GError **error)
{
  g_autoptr (GBytes) script = g_resources_lookup_data (SCRIPT, 0, NULL);

  return rv_db_run (db, error,
                    "CREATE TEMP TABLE period AS SELECT "
                    "unixepoch(? + " JULIAN_OFFSET ", 'utc') AS starts, "
                    "unixepoch(? + " JULIAN_OFFSET ", '+1 day', 'utc') AS ends, "
                    "? AS step, ? AS shift, ? AS snap",
                    "iisss", (int) g_date_get_julian (&query->first),
                    (int) g_date_get_julian (&query->last), query->step,
                    modifiers[query->interval].shift, modifiers[query->interval].snap) &&
         rv_db_script (db, g_bytes_get_data (script, NULL), error);
}

static gboolean
read_counts (RvDb *db, GArray *counts, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (db, error,
                                            "SELECT julianday(span) - " JULIAN_OFFSET
                                            " AS day, step, figure, n FROM counts ORDER BY span",
                                            "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvCount count = {
        .step = g_strdup (rv_json_string (row, "step")),
        .figure = g_strdup (rv_json_string (row, "figure")),
        .amount = rv_json_double (row, "n", 0),
      };

      g_date_set_julian (&count.span, (guint32) rv_json_double (row, "day", 1));
      g_array_append_val (counts, count);
    }
  return rows != NULL;
}

static gboolean
read_usage (RvDb *db, GArray *list, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error,
                   "SELECT purpose, model, sum(calls) AS calls, sum(input_tokens) AS input_tokens, "
                   "sum(output_tokens) AS output_tokens, round(sum(cost), 6) AS cost FROM spent "
                   "GROUP BY purpose, model ORDER BY purpose, model",
                   "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvModelUsage usage = {
        .purpose = g_strdup (rv_json_string (row, "purpose")),
        .model = g_strdup (rv_json_string (row, "model")),
        .calls = rv_json_int (row, "calls", 0),
        .input_tokens = rv_json_int (row, "input_tokens", 0),
        .output_tokens = rv_json_int (row, "output_tokens", 0),
        .cost = rv_json_double (row, "cost", 0),
      };

      g_array_append_val (list, usage);
    }
  return rows != NULL;
}

RvStatistics *
rv_statistics_read (RvProject *project, const RvStatisticsQuery *query, GError **error)
{
  g_autoptr (RvStatistics) self = NULL;
  g_autoptr (RvBatch) batch = NULL;
  RvDb *db;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (query != NULL, NULL);

  self = g_new0 (RvStatistics, 1);
  self->counts = g_array_new (FALSE, FALSE, sizeof (RvCount));
  self->usage = g_array_new (FALSE, FALSE, sizeof (RvModelUsage));
  g_array_set_clear_func (self->counts, count_clear);
  g_array_set_clear_func (self->usage, model_usage_clear);

  /* The batch is never committed, and its rollback drops the temporary tables. */
  db = rv_project_get_db (project);
  batch = rv_db_begin_reading (db, error);
  if (batch == NULL || !run_script (db, query, error) || !read_counts (db, self->counts, error) ||
      !read_usage (db, self->usage, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
rv_statistics_free (RvStatistics *self)
{
  g_array_unref (self->counts);
  g_array_unref (self->usage);
  g_free (self);
}

GArray *
rv_statistics_list_steps (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GArray *steps;

  g_return_val_if_fail (project != NULL, NULL);

  rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT key AS id, coalesce(nullif(trim(value ->> 'title'), ''), key) AS title, "
                   "value ->> 'type' AS type, "
                   "max(version) < (SELECT max(version) FROM configs) AS \"removed:bool\" "
                   "FROM configs, json_each(settings, '$.steps') AS s "
                   "WHERE value ->> 'type' IN ('agent', 'human') "
                   "GROUP BY key ORDER BY max(version) DESC, 3, s.id",
                   "");
  if (rows == NULL)
    return NULL;

  steps = g_array_new (FALSE, FALSE, sizeof (RvPublishedStep));
  g_array_set_clear_func (steps, published_step_clear);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvPublishedStep step = {
        .id = g_strdup (rv_json_string (row, "id")),
        .title = g_strdup (rv_json_string (row, "title")),
        .type = g_str_equal (rv_json_string (row, "type"), "agent") ? RV_STEP_AGENT : RV_STEP_HUMAN,
        .removed = rv_json_boolean (row, "removed", FALSE),
      };

      g_array_append_val (steps, step);
    }
  return steps;
}

gboolean
rv_statistics_get_first_day (RvProject *project, GDate *day, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  JsonObject *row;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (day != NULL, FALSE);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT min(at) AS at FROM (SELECT min(at) AS at FROM usage UNION ALL "
                      "SELECT entered_at FROM visits WHERE id = (SELECT min(id) FROM visits))",
                      "");
  row = rv_json_object_at (rows, 0);

  g_date_clear (day, 1);
  if (rv_json_member (row, "at") != NULL)
    g_date_set_time_t (day, (time_t) rv_json_int (row, "at", 0));
  return rows != NULL;
}
