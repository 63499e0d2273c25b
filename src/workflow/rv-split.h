/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "exchange/rv-intake.h"

G_BEGIN_DECLS

/* Whether it is one document of several pages that has not ended as exported or split. */
gboolean rv_split_check (const RvTransaction *transaction, GError **error);

/* Ends a transaction as rejected, and imports the parts of its document that @intake names. Their
 * ids are appended to @ids. A failure changes nothing. */
gboolean rv_split_transaction (RvProject *project, gint64 id, const RvIntake *intake, GArray *ids,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
