/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The counts that reports are made from. All days are in local time. */

/* The length of the spans into which a period is divided. Weeks begin on Monday. */
typedef enum
{
  RV_INTERVAL_DAY,
  RV_INTERVAL_WEEK,
  RV_INTERVAL_MONTH,
} RvInterval;

typedef struct
{
  GDate first;
  GDate last; /* included */
  RvInterval interval;
  const char *step; /* NULL for all */
} RvStatisticsQuery;

/* A part of one figure. Several may have the same span, step and figure, and then add up. */
typedef struct
{
  GDate span;   /* the first day of its week or month, which may be before the period */
  char *step;   /* NULL for a model call outside any step */
  char *figure; /* a key of docs/reports.md, such as "outcomes.approved" */
  double amount;
} RvCount;

typedef struct
{
  char *purpose;
  char *model;
  gint64 calls;
  gint64 input_tokens;
  gint64 output_tokens;
  double cost;
} RvModelUsage;

typedef struct
{
  GArray *counts; /* of RvCount, by span */
  GArray *usage;  /* of RvModelUsage, by purpose and model */
} RvStatistics;

/* An Agent Review or a Human Review, as it was last published. */
typedef struct
{
  char *id;
  char *title;
  RvStepType type;
  gboolean removed;
} RvPublishedStep;

RvStatistics *rv_statistics_read (RvProject *project, const RvStatisticsQuery *query,
                                  GError **error);
void rv_statistics_free (RvStatistics *self);

/* Of RvPublishedStep: each review step that was ever published, the removed ones last. */
GArray *rv_statistics_list_steps (RvProject *project, GError **error);

/* Sets @day to that of the project's first visit or model call, or clears it if there is none. */
gboolean rv_statistics_get_first_day (RvProject *project, GDate *day, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvStatistics, rv_statistics_free)

G_END_DECLS
