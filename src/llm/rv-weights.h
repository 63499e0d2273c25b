/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What a model's GGUF file says of itself, and what lies beside it. These block. */

/* Such as "llama". NULL if the start of the file does not say. */
char *rv_weights_read_architecture (const char *file);

/* The path of the file with which the model reads images, or NULL. It is in the same folder, has
 * "mmproj" in its name, and is either named after the model or beside no other. */
char *rv_weights_find_projector (const char *file);

G_END_DECLS
