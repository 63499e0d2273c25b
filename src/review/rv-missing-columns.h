/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-issue.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The columns that rules have asked catalogs for in vain, so that no check is off without a word.
 */
typedef struct _RvMissingColumns RvMissingColumns;

RvMissingColumns *rv_missing_columns_new (void);
void rv_missing_columns_free (RvMissingColumns *self);

/* @is_key: rows were to be found by it. */
void rv_missing_columns_note (RvMissingColumns *self, const char *catalog, const char *column,
                              gboolean is_key);
void rv_missing_columns_forget (RvMissingColumns *self);

/* A catalog without its key column is of no use to the rule, which is an issue. One that lacks
 * another column, as a list of vendors may their accounts, goes to @unchecked. A project need not
 * have the catalog at all. */
void rv_missing_columns_report (RvMissingColumns *self, RvProject *project, GPtrArray *issues,
                                GPtrArray *unchecked);

G_END_DECLS
