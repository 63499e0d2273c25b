/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Removes a folder, if it is there, with all in it. It follows no link, and sets errno. */
gboolean rv_folder_remove (const char *path);

G_END_DECLS
