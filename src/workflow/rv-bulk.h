/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* With what each takes as its argument. */
typedef enum
{
  RV_BULK_DECIDE, /* an action */
  RV_BULK_RERUN,  /* a step */
  RV_BULK_HOLD,   /* a note */
  RV_BULK_RELEASE,
  RV_BULK_DELETE,
} RvBulkKind;

/* Does the same, as a person, to each of @ids (of gint64) in turn. Returns the rows of those that
 * were refused, as from rv_queue_get_row() and with a "refusal" that says why. */
JsonArray *rv_bulk_apply (RvProject *project, GArray *ids, RvBulkKind kind, const char *argument,
                          GCancellable *cancellable);

G_END_DECLS
