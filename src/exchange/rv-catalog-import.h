/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Makes a CSV file the catalog @name. One of that name is replaced at a stroke, and stays as it was
 * if this fails. It blocks, but does not hold up others who use the project. */
RvCatalog *rv_catalog_import (RvProject *project, const char *name, GFile *file,
                              GCancellable *cancellable, GError **error);

/* The same, with @choices for the columns of RV_VENDOR_LIST, or NULL. They are like "name=Firma,
 * iban=Konto 1, iban=Konto 2", where "iban=" says that there is none. A use without a choice keeps
 * the one that it had if those columns are still there, and otherwise goes by the titles. */
RvCatalog *rv_catalog_import_with_choices (RvProject *project, const char *name, GFile *file,
                                           const char *choices, GCancellable *cancellable,
                                           GError **error);

/* Makes the catalog @name RV_VENDOR_LIST, in the place of any other. It also stays under its old
 * name if the configuration mentions that. */
RvCatalog *rv_catalog_use_for_vendors (RvProject *project, const char *name, const char *choices,
                                       GError **error);

G_END_DECLS
