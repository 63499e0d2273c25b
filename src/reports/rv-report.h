/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* In SQL, the day of the project's first visit or model call, or NULL. */
#define RV_REPORT_SINCE                                                                            \
  "(SELECT date(min(at), 'unixepoch', 'localtime') FROM (SELECT min(at) AS at FROM usage "         \
  "UNION ALL SELECT entered_at FROM visits WHERE id = (SELECT min(id) FROM visits)))"

/* Each part may be NULL. The days are in local time, both included, and spelled as in a document.
 * Without them the period ends today and has 30 days. */
typedef struct
{
  const char *from;
  const char *to;
  const char *step;
} RvReportQuery;

/* As docs/reports.md describes it. */
JsonObject *rv_report_read (RvProject *project, const RvReportQuery *query, GError **error);
gboolean rv_report_is_empty (JsonObject *report);

/* The "id", "title" and "type" of each review step that was ever published, and whether it has
 * been "removed" since. */
JsonArray *rv_report_list_steps (RvProject *project, GError **error);

/* The start of a day that a report names. */
GDateTime *rv_report_read_day (const char *day);

G_END_DECLS
