/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The characters that a recognition model tells apart, in the order of its outputs, without the
 * blank before them and the space after them. They are PostProcess.character_dict in the model's
 * inference.yml. */
GStrv rv_character_list_load (const char *yml_path, GError **error);

G_END_DECLS
