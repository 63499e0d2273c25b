/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-setting-words.h"

G_BEGIN_DECLS

/* The shape of a workflow, from a project's settings. They may still have problems. */

typedef struct
{
  const RvSetting *setting; /* which names the target */
  char *path;               /* of the step or Send To that has the setting */
  const char *title;
  const char *target; /* nullable */
} RvExit;

JsonObject *rv_outline_find_step (JsonObject *settings, const char *id);

/* An array of RvExit, with the usual exit first. Exits that are switched off are included only if
 * @all. */
GArray *rv_outline_list_exits (JsonObject *settings, const char *id, gboolean all);

/* The ids of the steps, each before those it leads to as far as loops allow. After the first
 * @n_reached come those that nothing leads to. */
GPtrArray *rv_outline_order_steps (JsonObject *settings, guint *n_reached);

/* What happens next: objects with a "title" and a "text", one for each way out of the step. */
JsonArray *rv_outline_explain (JsonObject *settings, const char *id);

G_END_DECLS
