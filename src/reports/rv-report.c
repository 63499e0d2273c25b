/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-normalize.h"
#include "reports/rv-report-figures.h"
#include "store/rv-statistics.h"

#define DEFAULT_DAYS 30
#define MAX_DAYS 36525

static const struct
{
  const char *name;
  int max_days; /* the longest period that is divided into such spans */
} intervals[] = {
  [RV_INTERVAL_DAY] = { "day", 45 },
  [RV_INTERVAL_WEEK] = { "week", 200 },
  [RV_INTERVAL_MONTH] = { "month", MAX_DAYS },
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

static void
put_day (JsonObject *object, const char *name, const GDate *day)
{
  g_autofree char *text = g_strdup_printf ("%04d-%02d-%02d", g_date_get_year (day),
                                           g_date_get_month (day), g_date_get_day (day));

  json_object_set_string_member (object, name, text);
}

/* Leaves @day as it is if @text is NULL. */
static gboolean
parse_day (const RvConfig *config, const char *text, GDate *day, GError **error)
{
  g_autofree char *reading = NULL;
  g_autofree char *other = NULL;
  g_auto (GStrv) parts = NULL;

  if (text == NULL)
    return TRUE;

  reading = rv_normalize (RV_TYPE_DATE, text, config->conventions, &other);
  if (reading == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not a date."), text);
  if (other != NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” can be read as %s or as %s."), text, reading,
                    other);

  parts = g_strsplit (reading, "-", 3);
  g_date_set_dmy (day, (GDateDay) g_ascii_strtoull (parts[2], NULL, 10),
                  (GDateMonth) g_ascii_strtoull (parts[1], NULL, 10),
                  (GDateYear) g_ascii_strtoull (parts[0], NULL, 10));
  return TRUE;
}

static int
count_days (const RvStatisticsQuery *query)
{
  return g_date_days_between (&query->first, &query->last) + 1;
}

static gboolean
choose_interval (RvStatisticsQuery *query, GError **error)
{
  int n_days = count_days (query);

  if (n_days < 1 || n_days > MAX_DAYS)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID,
                           n_days < 1 ? _ ("The period ends before it begins.")
                                      : _ ("A period can have 100 years at most."));
      return FALSE;
    }

  query->interval = RV_INTERVAL_DAY;
  while (n_days > intervals[query->interval].max_days)
    query->interval++;
  return TRUE;
}

static gboolean
add_heading (RvProject *project, const RvStatisticsQuery *query, JsonObject *report, GError **error)
{
  GDate since;

  if (!rv_statistics_get_first_day (project, &since, error))
    return FALSE;

  put_day (report, "from", &query->first);
  put_day (report, "to", &query->last);
  json_object_set_int_member (report, "days", count_days (query));
  if (g_date_valid (&since))
    put_day (report, "since", &since);
  json_object_set_string_member (report, "interval", intervals[query->interval].name);
  rv_json_put_string (report, "step", query->step);
  return TRUE;
}

/* Lists all steps if @wanted is NULL. */
static JsonArray *
list_steps (RvProject *project, const char *wanted, GError **error)
{
  g_autoptr (GArray) steps = rv_statistics_list_steps (project, error);
  JsonArray *list = steps != NULL ? json_array_new () : NULL;

  for (guint i = 0; steps != NULL && i < steps->len; i++)
    {
      const RvPublishedStep *step = &g_array_index (steps, RvPublishedStep, i);
      JsonObject *object;

      if (wanted != NULL && !g_str_equal (step->id, wanted))
        continue;

      object = rv_json_append_object (list);
      json_object_set_string_member (object, "id", step->id);
      json_object_set_string_member (object, "title", step->title);
      json_object_set_string_member (object, "type",
                                     step->type == RV_STEP_AGENT ? "agent" : "human");
      json_object_set_boolean_member (object, "removed", step->removed);
    }
  return list;
}

JsonArray *
rv_report_list_steps (RvProject *project, GError **error)
{
  g_return_val_if_fail (project != NULL, NULL);

  return list_steps (project, NULL, error);
}

static gboolean
add_steps (RvProject *project, const char *wanted, JsonObject *report, GError **error)
{
  JsonArray *steps = list_steps (project, wanted, error);

  if (steps == NULL)
    return FALSE;

  json_object_set_array_member (report, "steps", steps);
  return wanted == NULL || rv_json_length (steps) > 0 ||
         rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no review step “%s”."), wanted);
}

/* The position in the series of the span that has @day. */
static int
find_span (const RvStatisticsQuery *query, const GDate *day)
{
  const GDate *first = &query->first;
  int n_days = g_date_days_between (first, day);

  switch (query->interval)
    {
    case RV_INTERVAL_WEEK:
      return (n_days + (int) g_date_get_weekday (first) - G_DATE_MONDAY) / 7;
    case RV_INTERVAL_MONTH:
      return 12 * (g_date_get_year (day) - g_date_get_year (first)) + (int) g_date_get_month (day) -
             (int) g_date_get_month (first);
    default:
      return n_days;
    }
}

/* Every span of the period, also an empty one. The first and the last may be cut short. */
static void
add_series (const RvStatisticsQuery *query, JsonObject *report)
{
  JsonArray *series = rv_json_add_array (report, "series");

  for (GDate day = query->first; g_date_compare (&day, &query->last) <= 0;
       g_date_add_days (&day, 1))
    {
      guint span = (guint) find_span (query, &day);

      if (span == rv_json_length (series))
        put_day (rv_json_append_object (series), "from", &day);
      put_day (rv_json_object_at (series, span), "to", &day);
    }
}

static void
add_usage (GArray *list, JsonObject *report)
{
  JsonArray *objects = rv_json_add_array (report, "usage");

  for (guint i = 0; i < list->len; i++)
    {
      const RvModelUsage *usage = &g_array_index (list, RvModelUsage, i);
      JsonObject *object = rv_json_append_object (objects);

      json_object_set_string_member (object, "purpose", usage->purpose);
      json_object_set_string_member (object, "model", usage->model);
      json_object_set_int_member (object, "calls", usage->calls);
      json_object_set_int_member (object, "input_tokens", usage->input_tokens);
      json_object_set_int_member (object, "output_tokens", usage->output_tokens);
      json_object_set_double_member (object, "cost", usage->cost);
    }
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

static void
add_count (const RvStatisticsQuery *query, const RvCount *count, JsonObject *report)
{
  const RvFigure *figure = rv_figure_find (count->figure);
  JsonObject *step = find_step (report, count->step);
  JsonArray *series = rv_json_array (report, "series");
  /* Where summer time begins at midnight, a count can fall just outside the period. */
  int span = CLAMP (find_span (query, &count->span), 0, (int) rv_json_length (series) - 1);

  if (figure == NULL)
    return;

  if (step != NULL)
    rv_figure_add (figure, step, count->amount);
  if (query->step != NULL || figure->summed_over == NULL || has (step, "type", figure->summed_over))
    {
      rv_figure_add (figure, rv_json_object (report, "totals"), count->amount);
      rv_figure_add (figure, rv_json_object_at (series, span), count->amount);
    }
}

static gboolean
add_figures (RvProject *project, const RvStatisticsQuery *query, JsonObject *report, GError **error)
{
  g_autoptr (RvStatistics) statistics = rv_statistics_read (project, query, error);

  if (statistics == NULL)
    return FALSE;

  add_series (query, report);
  add_usage (statistics->usage, report);
  for_each_part (report, rv_figures_start);
  for (guint i = 0; i < statistics->counts->len; i++)
    add_count (query, &g_array_index (statistics->counts, RvCount, i), report);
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
rv_report_read_days (RvProject *project, const GDate *first, const GDate *last, const char *step,
                     GError **error)
{
  g_autoptr (JsonObject) report = json_object_new ();
  g_autoptr (RvBatch) moment = NULL;
  RvStatisticsQuery query;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (g_date_valid (first) && g_date_valid (last), NULL);

  query = (RvStatisticsQuery){ *first, *last, .step = step };
  moment = rv_project_begin_reading (project, error);
  if (moment == NULL || !choose_interval (&query, error) ||
      !add_heading (project, &query, report, error))
    return NULL;

  rv_json_add_object (report, "totals");
  if (!add_steps (project, step, report, error) || !add_figures (project, &query, report, error))
    return NULL;

  if (step == NULL)
    drop_idle_removed_steps (rv_json_array (report, "steps"));
  return g_steal_pointer (&report);
}

JsonObject *
rv_report_read (RvProject *project, const RvReportQuery *query, GError **error)
{
  g_autoptr (RvConfig) config = NULL;
  GDate first = { 0 };
  GDate last = { 0 };

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (query != NULL, NULL);

  g_date_set_time_t (&last, (time_t) rv_project_now (project));
  config = rv_project_get_config (project, 0, error);
  if (config == NULL || !parse_day (config, query->from, &first, error) ||
      !parse_day (config, query->to, &last, error))
    return NULL;

  if (query->from == NULL)
    {
      first = last;
      g_date_subtract_days (&first, DEFAULT_DAYS - 1);
    }
  return rv_report_read_days (project, &first, &last, query->step, error);
}

gboolean
rv_report_is_empty (JsonObject *report)
{
  return rv_figures_are_empty (rv_json_object (report, "totals"));
}
