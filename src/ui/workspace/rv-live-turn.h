/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Passes on the turn that a model is still writing, if it is for the transaction that is shown.
 *
 * Signals:
 *   "changed" (const char *text, const char *reasoning): both are NULL when the turn has ended */
#define RV_TYPE_LIVE_TURN (rv_live_turn_get_type ())
G_DECLARE_FINAL_TYPE (RvLiveTurn, rv_live_turn, RV, LIVE_TURN, GObject)

RvLiveTurn *rv_live_turn_new (void);

/* These may be called for any transaction, not only the one that is shown. */
void rv_live_turn_write (RvLiveTurn *self, gint64 id, const char *text, const char *reasoning);
void rv_live_turn_end (RvLiveTurn *self, gint64 id);

/* Sets the transaction that is shown, or 0 for none. If a turn is being written for it, "changed"
 * is emitted with that turn again. */
void rv_live_turn_follow (RvLiveTurn *self, gint64 id);

G_END_DECLS
