/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A view of several sections, under a bar with their switcher and the tools of the one shown. */
#define RV_TYPE_SECTIONS (rv_sections_get_type ())
G_DECLARE_FINAL_TYPE (RvSections, rv_sections, RV, SECTIONS, AdwBin)

void rv_sections_add (RvSections *self, const char *name, const char *title, GtkWidget *view,
                      GtkWidget *tools);
gboolean rv_sections_is_empty (RvSections *self);

/* NULL if there is none of that name. */
GtkWidget *rv_sections_get (RvSections *self, const char *name);
void rv_sections_show (RvSections *self, const char *name);

G_END_DECLS
