/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Imports a CSV file as the catalog @name. An existing catalog of that name is replaced atomically,
 * and stays as it was if this fails. It blocks, but does not hold up others who use the project. */
RvCatalog *rv_catalog_import (RvProject *project, const char *name, GFile *file,
                              GCancellable *cancellable, GError **error);

/* The same, with @choices for the columns of RV_VENDOR_LIST, or NULL. They look like "name=Firma,
 * iban=Konto 1, iban=Konto 2", and "iban=" says that there is no such column. A use (see
 * RvCatalogUse) without a choice keeps its earlier one if those columns still exist, and is
 * otherwise matched by the columns' titles. */
RvCatalog *rv_catalog_import_with_choices (RvProject *project, const char *name, GFile *file,
                                           const char *choices, GCancellable *cancellable,
                                           GError **error);

/* Makes the catalog @name the vendor list, RV_VENDOR_LIST, replacing any earlier one. It is also
 * kept under its old name if the configuration mentions that name. */
RvCatalog *rv_catalog_use_for_vendors (RvProject *project, const char *name, const char *choices,
                                       GError **error);

G_END_DECLS
