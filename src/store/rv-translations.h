/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes on the user's locale and finds the translations. A program calls it first. */
void rv_translations_init (void);

G_END_DECLS
