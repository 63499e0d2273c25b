/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows in @icon and @label whether documents sent to @model leave this computer. Returns FALSE,
 * and changes nothing, if the model's address names no host. */
gboolean rv_destination_show (const RvModel *model, GtkImage *icon, GtkLabel *label);

G_END_DECLS
