/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Makes a CSV file the catalog @name. One of that name is replaced at a stroke, and stays as it was
 * if this fails. It blocks, but does not hold up others who use the project. */
RvCatalog *rv_catalog_import (RvProject *project, const char *name, GFile *file,
                              GCancellable *cancellable, GError **error);

G_END_DECLS
