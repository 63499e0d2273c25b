/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The pages of a file as thumbnails, on which the user marks where each document starts. */
#define RV_TYPE_SPLIT_VIEW (rv_split_view_get_type ())
G_DECLARE_FINAL_TYPE (RvSplitView, rv_split_view, RV, SPLIT_VIEW, AdwBin)

/* Signal "chosen" (const char *parts, gboolean together): @parts is for rv_parts_parse(). */
RvSplitView *rv_split_view_present (GtkWidget *owner, const char *name, GBytes *pdf);

G_END_DECLS
