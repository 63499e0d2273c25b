/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Stores what OCR read at single places of a transaction's pages, so that each place is read only
 * once. @prints maps the name of a place to a nullable text, and owns both. */

gboolean rv_prints_load (RvProject *project, gint64 id, GHashTable *prints, GError **error);
gboolean rv_prints_save (RvProject *project, gint64 id, GHashTable *prints, GError **error);

G_END_DECLS
