/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-test-import.h"

gint64
rv_test_import (RvProject *project, const RvArrival *arrivals, guint n_arrivals, GError **error)
{
  g_autoptr (RvImport) import = rv_import_read (project, arrivals, n_arrivals, TRUE, error);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  return import != NULL && rv_import_store (import, ids, error) && ids->len > 0
             ? g_array_index (ids, gint64, 0)
             : 0;
}
