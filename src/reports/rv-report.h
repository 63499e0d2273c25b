/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Each part may be NULL. The days are in local time, both included, and spelled as in a document.
 * Without them the period ends today and has 30 days. */
typedef struct
{
  const char *from;
  const char *to;
  const char *step;
} RvReportQuery;

/* Returns a report as docs/reports.md describes it. */
JsonObject *rv_report_read (RvProject *project, const RvReportQuery *query, GError **error);

/* The same for days that are known already. @step is nullable. */
JsonObject *rv_report_read_days (RvProject *project, const GDate *first, const GDate *last,
                                 const char *step, GError **error);

gboolean rv_report_is_empty (JsonObject *report);

/* The "id", "title" and "type" of each review step that was ever published, and whether it has
 * been "removed" since. */
JsonArray *rv_report_list_steps (RvProject *project, GError **error);

/* The start of a day that a report names. */
GDateTime *rv_report_read_day (const char *day);

G_END_DECLS
