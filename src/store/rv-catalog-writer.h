/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Writes a catalog to a temporary file. Nothing shows in the project until it is committed. */
typedef struct _RvCatalogWriter RvCatalogWriter;

/* Takes the name, columns, titles, uses and source of @catalog, which must outlast the writer. */
RvCatalogWriter *rv_catalog_writer_new (RvProject *project, const RvCatalog *catalog,
                                        GCancellable *cancellable, GError **error);
void rv_catalog_writer_free (RvCatalogWriter *self);
gboolean rv_catalog_writer_add (RvCatalogWriter *self, const char *const *cells, GError **error);
gboolean rv_catalog_writer_commit (RvCatalogWriter *self, GError **error);

/* Stores the rows of the catalog @original under the name of @catalog, and with its uses. */
gboolean rv_catalog_writer_copy (RvProject *project, const char *original, const RvCatalog *catalog,
                                 GError **error);

/* Builds the index of a catalog anew from its rows. */
gboolean rv_catalog_writer_renew (RvProject *project, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCatalogWriter, rv_catalog_writer_free)

G_END_DECLS
