/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* A bar that offers to take a recurring buyer for our company, until that is answered. */
GtkWidget *rv_company_bar_new (RvProjectTasks *tasks);

G_END_DECLS
