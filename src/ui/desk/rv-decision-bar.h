/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The last decision on a transaction, and what a person can do with it now. */
#define RV_TYPE_DECISION_BAR (rv_decision_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvDecisionBar, rv_decision_bar, RV, DECISION_BAR, AdwBin)

void rv_decision_bar_show (RvDecisionBar *self, const RvSnapshot *snapshot);

G_END_DECLS
