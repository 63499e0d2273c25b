/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

typedef enum
{
  RV_OPEN_RUN_NONE,
  RV_OPEN_RUN_MODEL,
  RV_OPEN_RUN_PAGE_CHECK,
  RV_OPEN_RUN_BLIND_READING,
} RvOpenRun;

typedef struct
{
  gint64 transaction;
  char *step;
} RvFirstVisit;

/* Of RvFirstVisit: where each transaction began. */
GArray *rv_visits_list_first (RvProject *project, GError **error);

/* Whose run on @visit is unfinished. */
RvOpenRun rv_visits_get_open_run (RvProject *project, gint64 visit);

/* The id, config and step of each transaction that waits for an agent under an older configuration
 * than the published one. */
JsonArray *rv_visits_list_outdated (RvProject *project, GError **error);

/* Puts the stored transaction under @config, which has its step, without ending its visit. */
gboolean rv_visits_set_config (RvProject *project, RvTransaction *transaction,
                               const RvConfig *config, GError **error);

G_END_DECLS
