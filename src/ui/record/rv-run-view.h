/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* One of a transaction's agent runs, turn by turn, with the turn under way at its end. */
#define RV_TYPE_RUN_VIEW (rv_run_view_get_type ())
G_DECLARE_FINAL_TYPE (RvRunView, rv_run_view, RV, RUN_VIEW, AdwBin)

void rv_run_view_set_record (RvRunView *self, JsonObject *record);
void rv_run_view_set_live_turn (RvRunView *self, const char *text, const char *reasoning);

/* 0 keeps to the newest. Returns FALSE, and changes nothing, for a run that is not on record. */
gboolean rv_run_view_choose (RvRunView *self, gint64 run);

G_END_DECLS
