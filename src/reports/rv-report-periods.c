/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report-periods.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "reports/rv-report.h"
#include "store/rv-project-private.h"

/* The first and the last day, in SQL. */
static const struct
{
  const char *title;
  const char *days;
} periods[] = {
  { N_ ("Last 7 Days"), "date(today, '-6 days'), today" },
  { N_ ("Last 30 Days"), "date(today, '-29 days'), today" },
  { N_ ("Last 90 Days"), "date(today, '-89 days'), today" },
  { N_ ("This Month"), "date(today, 'start of month'), today" },
  { N_ ("Last Month"),
    "date(today, 'start of month', '-1 month'), date(today, 'start of month', '-1 day')" },
  { N_ ("Last 12 Months"), "date(today, 'start of month', '-11 months'), today" },
  { N_ ("All Time"), "min(coalesce(" RV_REPORT_SINCE ", today), today), today" },
};

const char *
rv_period_get_title (RvPeriod period)
{
  return _ (periods[period].title);
}

JsonObject *
rv_report_read_period (RvProject *project, RvPeriod period, const char *step, GError **error)
{
  g_autofree char *sql = g_strdup_printf (
      "WITH days (first, last) AS (SELECT %s FROM (SELECT date(?, 'unixepoch', 'localtime') AS today)) "
      "SELECT * FROM days",
      periods[period].days);
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error, sql, "x", rv_project_now (project));
  JsonObject *days = rv_json_object_at (rows, 0);
  RvReportQuery query = { rv_json_string (days, "first"), rv_json_string (days, "last"), step };

  return rows != NULL ? rv_report_read (project, &query, error) : NULL;
}
