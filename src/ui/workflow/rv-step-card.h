/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A step in the diagram: a button that shows its settings, and under it a menu for each exit. An
 * exit can also be dragged onto a card. It uses the actions "draft.show", "draft.connect" and
 * "draft.remove". */
#define RV_TYPE_STEP_CARD (rv_step_card_get_type ())
G_DECLARE_FINAL_TYPE (RvStepCard, rv_step_card, RV, STEP_CARD, AdwBin)

RvStepCard *rv_step_card_new (const char *id);
const char *rv_step_card_get_id (RvStepCard *self);

/* @remark may be NULL. */
void rv_step_card_update (RvStepCard *self, RvSettingValues *values, const char *remark,
                          int n_waiting);

/* Highlights the step or its reviewer if @path is that of either, and returns whether it is. */
gboolean rv_step_card_select (RvStepCard *self, const char *path);

/* Arrows end at the head of a card, and start at one of its exits. There is no exit, and so NULL,
 * for an @index past the last. */
GtkWidget *rv_step_card_get_head (RvStepCard *self);
GtkWidget *rv_step_card_get_exit (RvStepCard *self, guint index, const char **target);
const char *rv_step_card_get_exit_title (RvStepCard *self, guint index);

G_END_DECLS
