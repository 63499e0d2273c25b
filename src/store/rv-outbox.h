/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* What an Export step has yet to hand on, and what became of the rest. A delivery is stored in the
 * batch that exports its transaction, and keeps its key and its body through all attempts.
 *
 * As an object it has id, transaction, step, kind ("folder" or "webhook"), target, key, state
 * ("pending", "delivered", "failed" or "withdrawn"), attempts, cause and created_at, and next_at or
 * delivered_at. */

typedef struct
{
  const char *kind;
  const char *target; /* the folder or the address */
  const char *key;
  const char *file_name;
  const char *media_type;
  const char *body;
} RvOutboxItem;

gboolean rv_outbox_add (RvProject *project, const RvTransaction *transaction,
                        const RvOutboxItem *item, GError **error);

/* Oldest first, each with the "summary" of its transaction. Without @all, only the pending and the
 * failed. A @limit of -1 is none. */
JsonArray *rv_outbox_list (RvProject *project, gboolean all, int limit, GError **error);

/* How many are "failed", and how many are "delayed": pending after an attempt. */
JsonObject *rv_outbox_count (RvProject *project, GError **error);

/* Returns the id, step and kind of each delivery that is pending and due within @seconds, with the
 * fewest attempts first. */
JsonArray *rv_outbox_list_due (RvProject *project, int seconds, GError **error);

/* Returns the delivery with file_name, media_type, body and staged as well. Returns NULL without an
 * error if it is not due. */
JsonObject *rv_outbox_get_due (RvProject *project, gint64 id, GError **error);

/* Records the target before an attempt. @staged says that the complete file is in @target under a
 * hidden name. */
gboolean rv_outbox_aim (RvProject *project, gint64 id, const char *target, gboolean staged,
                        GError **error);

/* Call one of these after an attempt. They also write to the Activity Log. A negative @delay gives
 * up on the delivery. */
gboolean rv_outbox_mark_delivered (RvProject *project, JsonObject *delivery, GError **error);
gboolean rv_outbox_mark_failed (RvProject *project, JsonObject *delivery, const char *cause,
                                int delay, GError **error);

/* These act on a delivery that is pending or failed, or on all of those if @id is 0. */
gboolean rv_outbox_retry (RvProject *project, gint64 id, GError **error);
gboolean rv_outbox_withdraw (RvProject *project, gint64 id, GError **error);

G_END_DECLS
