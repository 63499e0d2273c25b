/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report-periods.h"

#include <glib/gi18n.h>

#include "reports/rv-report.h"
#include "store/rv-statistics.h"

static const char *const titles[] = {
  [RV_PERIOD_7_DAYS] = N_ ("Last 7 Days"),    [RV_PERIOD_30_DAYS] = N_ ("Last 30 Days"),
  [RV_PERIOD_90_DAYS] = N_ ("Last 90 Days"),  [RV_PERIOD_THIS_MONTH] = N_ ("This Month"),
  [RV_PERIOD_LAST_MONTH] = N_ ("Last Month"), [RV_PERIOD_12_MONTHS] = N_ ("Last 12 Months"),
  [RV_PERIOD_ALL] = N_ ("All Time"),
};

const char *
rv_period_get_title (RvPeriod period)
{
  g_return_val_if_fail (period <= RV_PERIOD_ALL, NULL);

  return _ (titles[period]);
}

static GDate
days_before (GDate day, guint n_days)
{
  g_date_subtract_days (&day, n_days);
  return day;
}

static GDate
start_of_month (GDate day, guint n_months_before)
{
  g_date_set_day (&day, 1);
  g_date_subtract_months (&day, n_months_before);
  return day;
}

JsonObject *
rv_report_read_period (RvProject *project, RvPeriod period, const char *step, GError **error)
{
  GDate today = { 0 };
  GDate first = { 0 };
  GDate last;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (period <= RV_PERIOD_ALL, NULL);

  g_date_set_time_t (&today, (time_t) rv_project_now (project));
  last = today;
  switch (period)
    {
    case RV_PERIOD_7_DAYS:
      first = days_before (today, 6);
      break;
    case RV_PERIOD_30_DAYS:
      first = days_before (today, 29);
      break;
    case RV_PERIOD_90_DAYS:
      first = days_before (today, 89);
      break;
    case RV_PERIOD_THIS_MONTH:
      first = start_of_month (today, 0);
      break;
    case RV_PERIOD_LAST_MONTH:
      first = start_of_month (today, 1);
      last = days_before (start_of_month (today, 0), 1);
      break;
    case RV_PERIOD_12_MONTHS:
      first = start_of_month (today, 11);
      break;
    case RV_PERIOD_ALL:
      if (!rv_statistics_get_first_day (project, &first, error))
        return NULL;
      if (!g_date_valid (&first) || g_date_compare (&first, &today) > 0)
        first = today;
      break;
    }
  return rv_report_read_days (project, &first, &last, step, error);
}
