/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* What OCR made of the print at single places of a transaction's pages, so that each is read once.
 * @prints has a nullable text for the name of each place, and owns both. */

gboolean rv_prints_load (RvProject *project, gint64 id, GHashTable *prints, GError **error);
gboolean rv_prints_save (RvProject *project, gint64 id, GHashTable *prints, GError **error);

G_END_DECLS
