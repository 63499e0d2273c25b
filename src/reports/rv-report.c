/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-normalize.h"
#include "reports/rv-report-figures.h"
#include "store/rv-project-private.h"

#define SCRIPT "/org/example/Reviewer/reports/rv-report.sql"
#define DEFAULT_DAYS 30
#define MAX_DAYS 36525

/* The two modifiers take SQLite's date() to the first day of a span. */
typedef struct
{
  const char *name;
  int max_days;
  const char *shift;
  const char *snap;
} Interval;

static const Interval intervals[] = {
  { "day", 45, "+0 days", "+0 days" },
  { "week", 200, "-6 days", "weekday 1" },
  { "month", MAX_DAYS, "+0 days", "start of month" },
};

static gboolean
has (JsonObject *object, const char *name, const char *value)
{
  return g_strcmp0 (rv_json_string (object, name), value) == 0;
}

GDateTime *
rv_report_read_day (const char *day)
{
  g_autofree char *text = g_strconcat (day, "T00:00:00", NULL);
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();

  return g_date_time_new_from_iso8601 (text, zone);
}

/* @day stays NULL if @text is. */
static gboolean
parse_day (const RvConfig *config, const char *text, char **day, GError **error)
{
  g_autofree char *other = NULL;

  if (text == NULL)
    return TRUE;

  *day = rv_normalize (RV_TYPE_DATE, text, config->conventions, &other);
  if (*day == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not a date."), text);
  if (other != NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” can be read as %s or as %s."), text, *day,
                    other);
  return TRUE;
}

/* Makes the table that the script reads, and returns the head of the report. */
static JsonObject *
set_period (RvProject *project, const RvReportQuery *query, GError **error)
{
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);
  RvDb *db = rv_project_get_db (project);
  const Interval *interval = intervals;
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  JsonObject *head;
  gint64 days;

  if (config == NULL || !parse_day (config, query->from, &from, error) ||
      !parse_day (config, query->to, &to, error))
    return NULL;

  rows = rv_db_query (db, error,
                      "SELECT first AS \"from\", last AS \"to\", "
                      "(unixepoch(last) - unixepoch(first)) / 86400 + 1 AS days, " RV_REPORT_SINCE
                      " AS since "
                      "FROM (SELECT coalesce(?1, date(last, (1 - ?2) || ' days')) AS first, last "
                      "  FROM (SELECT coalesce(?3, date(?4, 'unixepoch', 'localtime')) AS last))",
                      "sisx", from, DEFAULT_DAYS, to, rv_project_now (project));
  if (rows == NULL)
    return NULL;

  head = rv_json_object_at (rows, 0);
  days = rv_json_int (head, "days", 0);
  if (days < 1 || days > MAX_DAYS)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID,
                           days < 1 ? _ ("The period ends before it begins.")
                                    : _ ("A period can have 100 years at most."));
      return NULL;
    }

  while (days > interval->max_days)
    interval++;
  json_object_set_string_member (head, "interval", interval->name);
  rv_json_put_string (head, "step", query->step);
  return rv_db_run (db, error,
                    "CREATE TEMP TABLE period AS SELECT ?1 AS first, ?2 AS last, "
                    "unixepoch(?1, 'utc') AS starts, unixepoch(?2, '+1 day', 'utc') AS ends, "
                    "?3 AS step, ?4 AS shift, ?5 AS snap",
                    "sssss", rv_json_string (head, "from"), rv_json_string (head, "to"),
                    query->step, interval->shift, interval->snap)
             ? json_object_ref (head)
             : NULL;
}

JsonArray *
rv_report_list_steps (RvProject *project, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT key AS id, coalesce(nullif(trim(value ->> 'title'), ''), key) AS title, "
      "value ->> 'type' AS type, max(version) < (SELECT max(version) FROM configs) AS \"removed:bool\" "
      "FROM configs, json_each(settings, '$.steps') AS s WHERE value ->> 'type' IN ('agent', 'human') "
      "GROUP BY key ORDER BY max(version) DESC, 3, s.id",
      "");
}

static gboolean
add_steps (RvProject *project, JsonObject *report, GError **error)
{
  g_autoptr (JsonArray) known = rv_report_list_steps (project, error);
  JsonArray *steps = rv_json_add_array (report, "steps");
  const char *wanted = rv_json_string (report, "step");

  for (guint i = 0; i < rv_json_length (known); i++)
    if (wanted == NULL || has (rv_json_object_at (known, i), "id", wanted))
      json_array_add_object_element (steps, json_object_ref (rv_json_object_at (known, i)));

  if (known != NULL && wanted != NULL && rv_json_length (steps) == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no review step “%s”."), wanted);
  return known != NULL;
}

/* Every span of the period, also an empty one. The first and the last may be cut short. */
static gboolean
add_series (RvDb *db, JsonObject *report, GError **error)
{
  JsonArray *series =
      rv_db_query (db, error,
                   "WITH RECURSIVE days (day) AS (SELECT first FROM period UNION ALL "
                   "  SELECT date(day, '+1 day') FROM days, period WHERE day < last) "
                   "SELECT min(day) AS \"from\", max(day) AS \"to\" FROM days, period "
                   "GROUP BY date(day, shift, snap) ORDER BY 1",
                   "");

  if (series != NULL)
    json_object_set_array_member (report, "series", series);
  return series != NULL;
}

static void
for_each_part (JsonObject *report, void (*func) (JsonObject *figures))
{
  static const char *const lists[] = { "steps", "series" };

  func (rv_json_object (report, "totals"));
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < rv_json_length (rv_json_array (report, lists[i])); j++)
      func (rv_json_object_at (rv_json_array (report, lists[i]), j));
}

static JsonObject *
find_step (JsonObject *report, const char *id)
{
  JsonArray *steps = rv_json_array (report, "steps");

  for (guint i = 0; i < rv_json_length (steps); i++)
    if (has (rv_json_object_at (steps, i), "id", id))
      return rv_json_object_at (steps, i);
  return NULL;
}

/* The rows come in the order of their spans. */
static void
add_counts (JsonObject *report, JsonArray *rows)
{
  JsonArray *series = rv_json_array (report, "series");
  gboolean of_all = rv_json_string (report, "step") == NULL;
  guint span = 0;

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      JsonObject *step = find_step (report, rv_json_string (row, "step"));
      const RvFigure *figure = rv_figure_find (rv_json_string (row, "figure"));
      double n = rv_json_double (row, "n", 0);

      while (span + 1 < rv_json_length (series) &&
             g_strcmp0 (rv_json_string (rv_json_object_at (series, span), "to"),
                        rv_json_string (row, "span")) < 0)
        span++;

      if (figure != NULL && step != NULL)
        rv_figure_add (figure, step, n);
      if (figure == NULL ||
          (of_all && figure->summed_over != NULL && !has (step, "type", figure->summed_over)))
        continue;
      rv_figure_add (figure, rv_json_object (report, "totals"), n);
      rv_figure_add (figure, rv_json_object_at (series, span), n);
    }
}

static gboolean
count (RvDb *db, JsonObject *report, GError **error)
{
  g_autoptr (GBytes) script = g_resources_lookup_data (SCRIPT, 0, NULL);
  g_autoptr (JsonArray) rows = NULL;
  JsonArray *usage;

  if (!rv_db_script (db, g_bytes_get_data (script, NULL), error))
    return FALSE;

  rows = rv_db_query (db, error, "SELECT * FROM counts ORDER BY span", "");
  usage = rows != NULL ? rv_db_query (db, error,
                                      "SELECT purpose, model, sum(calls) AS calls, "
                                      "sum(input_tokens) AS input_tokens, sum(output_tokens) AS "
                                      "output_tokens, round(sum(cost), 6) AS cost FROM spent "
                                      "GROUP BY purpose, model ORDER BY purpose, model",
                                      "")
                       : NULL;
  if (usage == NULL)
    return FALSE;

  json_object_set_array_member (report, "usage", usage);
  for_each_part (report, rv_figures_start);
  add_counts (report, rows);
  for_each_part (report, rv_figures_finish);
  return TRUE;
}

static void
drop_idle_removed_steps (JsonArray *steps)
{
  for (guint i = rv_json_length (steps); i-- > 0;)
    if (rv_json_boolean (rv_json_object_at (steps, i), "removed", FALSE) &&
        rv_figures_are_empty (rv_json_object_at (steps, i)))
      json_array_remove_element (steps, i);
}

JsonObject *
rv_report_read (RvProject *project, const RvReportQuery *query, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin_reading (db, error);
  g_autoptr (JsonObject) report = batch != NULL ? set_period (project, query, error) : NULL;

  if (report == NULL)
    return NULL;

  rv_json_add_object (report, "totals");
  if (!add_steps (project, report, error) || !add_series (db, report, error) ||
      !count (db, report, error))
    return NULL;

  if (query->step == NULL)
    drop_idle_removed_steps (rv_json_array (report, "steps"));
  return g_steal_pointer (&report);
}

gboolean
rv_report_is_empty (JsonObject *report)
{
  return rv_figures_are_empty (rv_json_object (report, "totals"));
}
