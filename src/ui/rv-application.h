/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* The application, which handles the command line and opens a window for each project. */
#define RV_TYPE_APPLICATION (rv_application_get_type ())
G_DECLARE_FINAL_TYPE (RvApplication, rv_application, RV, APPLICATION, AdwApplication)

RvApplication *rv_application_new (void);

/* Presents the window on the project in @dir, which is an absolute path. */
RvWindow *rv_application_open_project (RvApplication *self, const char *dir, gboolean is_demo);

G_END_DECLS
