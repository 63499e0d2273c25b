/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The name of the model alone: "qwen34b" for both Qwen3-4B-Q4_K_M.gguf and
 * mmproj-Qwen3-4B-f16.gguf, and nothing for mmproj-model-f16.gguf. */
char *rv_weights_reduce_name (const char *name);

/* What a model's GGUF file says of itself, and what lies beside it. These block. */

/* Such as "llama". NULL if the start of the file does not say. */
char *rv_weights_read_architecture (const char *file);

/* The path of the file with which the model reads images, or NULL. It is in the same folder, has
 * "mmproj" in its name, and is either named after the model or beside no other. */
char *rv_weights_find_projector (const char *file);

G_END_DECLS
