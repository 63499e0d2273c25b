/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The name of a catalog's column: "VAT ID" and "VatId" are "vat_id". Empty for a title without
 * letters or digits. */
char *rv_catalog_name_column (const char *title);

G_END_DECLS
