/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* A card that shows one of the Assistant's proposals, and lets a person apply or discard it. */
GtkWidget *rv_proposal_card_new (RvProjectTasks *tasks, JsonObject *proposal);

G_END_DECLS
