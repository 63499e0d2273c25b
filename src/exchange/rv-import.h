/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  GBytes *pdf;
  const char *extraction_name; /* nullable, as is the extraction */
  GBytes *extraction;
} RvArrival;

/* Makes one transaction of the documents. Returns its id, or 0. Runs no step. */
gint64 rv_import_documents (RvProject *project, const RvArrival *arrivals, guint n_arrivals,
                            GError **error);

G_END_DECLS
