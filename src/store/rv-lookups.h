/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The catalog rows that an agent has been shown during a visit. It may take values from those. */

/* @rows are as rv_catalogs_search() gives them. */
gboolean rv_lookups_add (RvProject *project, gint64 visit, const char *catalog, JsonArray *rows,
                         GError **error);

/* The cells of each row, by column. */
JsonArray *rv_lookups_list (RvProject *project, gint64 visit, const char *catalog, GError **error);

G_END_DECLS
