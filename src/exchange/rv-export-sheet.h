/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-export.h"

G_BEGIN_DECLS

/* Transactions as CSV. Its columns go by the configuration, never by which values there are. */
typedef struct _RvExportSheet RvExportSheet;

RvExportSheet *rv_export_sheet_new (RvExportStyle style);
void rv_export_sheet_free (RvExportSheet *self);

/* Those that it does not have yet. Call it before the first transaction. */
void rv_export_sheet_add_columns (RvExportSheet *self, const RvConfig *config);

/* @decisions are those of rv_decisions_list(). */
void rv_export_sheet_add (RvExportSheet *self, const RvTransaction *transaction,
                          GPtrArray *decisions);

/* Afterwards @self can only be freed. */
char *rv_export_sheet_finish (RvExportSheet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvExportSheet, rv_export_sheet_free)

G_END_DECLS
