/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Appends a decision's action, comment, verdicts and findings to @column. */
void rv_decision_entry_add_to (GtkWidget *column, const RvDecision *decision);

/* Says so if the decision does not count, or not yet. */
void rv_decision_entry_add_standing (GtkWidget *column, const RvDecision *decision);

G_END_DECLS
