/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Memory: where each vendor's documents have their fields. An entry has "id", "class", "vendor",
 * "field", the field's "title", "label" (if the value had one), "page", "box", "source",
 * "transaction" and "at". */

JsonArray *rv_memory_list (RvProject *project, GError **error);
JsonArray *rv_memory_recall (RvProject *project, const char *klass, const char *vendor,
                             GError **error);

/* The entries for @field of the vendors whose names are in @text, the longest name first. */
JsonArray *rv_memory_find_vendors (RvProject *project, const char *klass, const char *field,
                                   const char *text, GError **error);

/* Replaces the entries for one field by @entries. An agent's entries do not replace a person's. */
gboolean rv_memory_keep (RvProject *project, JsonArray *entries, GError **error);
gboolean rv_memory_forget (RvProject *project, gint64 id, GError **error);

G_END_DECLS
