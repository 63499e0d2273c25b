/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The catalog that the invoice template's rules look vendors up in. */
#define RV_VENDOR_LIST "vendors"

/* A use is a column that those rules ask for, together with the columns of a catalog that serve as
 * it. */
typedef struct
{
  const char *name;   /* "name" or "iban" */
  gboolean repeats;   /* a row may have several such values, or none */
  gboolean is_chosen; /* by a person, and not by matching */
  GArray *columns;    /* of int: their positions */
} RvCatalogUse;

/* Returns some of the cells of a column that are not empty. */
typedef GStrv (*RvCatalogSampleFunc) (int column, gpointer user_data);

/* Returns an RvCatalogUse for each use, with the columns whose titles or cells fit it. If several
 * columns fit equally and only one can serve, the use gets none. @sample is nullable. */
GPtrArray *rv_catalog_uses_match (char **columns, RvCatalogSampleFunc sample, gpointer user_data);

/* @uses may be NULL, and so may the result. */
RvCatalogUse *rv_catalog_uses_find (GPtrArray *uses, const char *name);

/* A person's choice of no column counts as matched. */
gboolean rv_catalog_use_is_matched (const RvCatalogUse *self);
gboolean rv_catalog_use_has_column (const RvCatalogUse *self, int column);

/* The first choice replaces what was matched. A @column of -1 adds none. */
void rv_catalog_use_choose (RvCatalogUse *self, int column);

/* Whether its name or the uses of its columns suggest that a catalog lists vendors. */
gboolean rv_catalog_looks_like_vendors (const char *name, GPtrArray *uses);

G_END_DECLS
