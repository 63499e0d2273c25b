/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"
#include "store/rv-queue-entry.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The comments say what each takes as its argument. */
typedef enum
{
  RV_BULK_DECIDE, /* an action */
  RV_BULK_RERUN,  /* a step */
  RV_BULK_HOLD,   /* a note */
  RV_BULK_RELEASE,
  RV_BULK_DELETE,
} RvBulkKind;

typedef struct
{
  RvQueueEntry *entry; /* NULL if there is no such transaction, or no single one is concerned */
  char *message;
} RvBulkRefusal;

/* Does the same, as a person, to each of @ids (of gint64) in turn. Returns an RvBulkRefusal for
 * each that was refused. */
GPtrArray *rv_bulk_apply (RvProject *project, GArray *ids, RvBulkKind kind, const char *argument,
                          GCancellable *cancellable);

G_END_DECLS
