/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The periods that a person chooses from. */
typedef enum
{
  RV_PERIOD_7_DAYS,
  RV_PERIOD_30_DAYS,
  RV_PERIOD_90_DAYS,
  RV_PERIOD_THIS_MONTH,
  RV_PERIOD_LAST_MONTH,
  RV_PERIOD_12_MONTHS,
  RV_PERIOD_ALL,
} RvPeriod;

const char *rv_period_get_title (RvPeriod period);

/* As rv_report_read(). @step is nullable. */
JsonObject *rv_report_read_period (RvProject *project, RvPeriod period, const char *step,
                                   GError **error);

G_END_DECLS
