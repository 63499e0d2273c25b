/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* An index of the field values of every document, for rules that ask about other transactions. A
 * value is stored under a key that is the same for all its spellings. */

gboolean rv_field_history_save (RvProject *project, const RvTransaction *transaction,
                                GError **error);

/* The wanted "value" of the newest document that @query fits, and its "id" and "document". NULL
 * without an error means that there is none. */
JsonObject *rv_field_history_find (RvProject *project, gint64 id, const RvHistoryQuery *query,
                                   GError **error);

/* Returns only the "value" of rv_field_history_find(). */
char *rv_field_history_ask (RvProject *project, gint64 id, const RvHistoryQuery *query,
                            GError **error);

/* Whether @query would find @document, as a duplicate, if it were in another transaction. */
gboolean rv_field_history_match (const RvHistoryQuery *query, const RvDocument *document);

G_END_DECLS
