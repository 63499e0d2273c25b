/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* A bar that shows while Page check stands in for the built-in agent, once there are transactions.
 */
GtkWidget *rv_stand_in_bar_new (RvProjectTasks *tasks);

G_END_DECLS
