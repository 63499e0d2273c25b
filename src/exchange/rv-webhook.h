/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Why an attempt to deliver failed, and what follows from it. */
typedef struct
{
  char *cause;
  gboolean is_final; /* another attempt would fail too */
  gboolean is_away;  /* other deliveries to this place would fail now too */
  int delay;         /* the seconds that the receiver asked us to wait */
} RvDeliveryFailure;

/* Posts a delivery of rv_outbox_get_due() once. @webhook is that part of an Export step's settings.
 * It follows no redirect, and nothing that the receiver wrote gets into @failure. */
gboolean rv_webhook_post (JsonObject *webhook, JsonObject *delivery, RvDeliveryFailure *failure,
                          GCancellable *cancellable);

/* The keyring has a key for each address. */
gboolean rv_webhook_store_key (const char *url, const char *key, GError **error);

G_END_DECLS
