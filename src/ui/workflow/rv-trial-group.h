/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workflow/rv-draft-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A group that shows the result of a rule or an If step of the draft on a chosen transaction, and
 * updates it with each edit. */
#define RV_TYPE_TRIAL_GROUP (rv_trial_group_get_type ())
G_DECLARE_FINAL_TYPE (RvTrialGroup, rv_trial_group, RV, TRIAL_GROUP, AdwPreferencesGroup)

/* @chosen is the transaction to start with; for 0 it is the one that is open for review. */
GtkWidget *rv_trial_group_new (RvDraftStore *store, const char *path, gint64 chosen);
gint64 rv_trial_group_get_chosen (RvTrialGroup *self);

G_END_DECLS
