/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A dialog's list of the export deliveries that are waiting or have failed, each with its cause. */
#define RV_TYPE_DELIVERIES_VIEW (rv_deliveries_view_get_type ())
G_DECLARE_FINAL_TYPE (RvDeliveriesView, rv_deliveries_view, RV, DELIVERIES_VIEW, AdwBin)

void rv_deliveries_view_present (GtkWidget *owner, RvProjectTasks *tasks);

G_END_DECLS
