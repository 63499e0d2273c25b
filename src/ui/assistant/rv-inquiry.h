/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-assistant.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A conversation with the Assistant, whose answers are worked out on a thread with a connection of
 * its own.
 *
 * Signals:
 *   "writing" (const char *text): the unfinished turn
 *   "answered" (JsonObject *answer, const GError *error): one of the two is NULL */
#define RV_TYPE_INQUIRY (rv_inquiry_get_type ())
G_DECLARE_FINAL_TYPE (RvInquiry, rv_inquiry, RV, INQUIRY, GObject)

RvInquiry *rv_inquiry_new (RvWorkspace *workspace);

/* One question at a time. */
void rv_inquiry_ask (RvInquiry *self, const char *question);
gboolean rv_inquiry_is_busy (RvInquiry *self);
void rv_inquiry_stop (RvInquiry *self);

G_END_DECLS
