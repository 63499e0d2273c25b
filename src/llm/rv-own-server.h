/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The server that this process runs for a model's file: a GGUF file, or a folder of safetensors. */

/* The id under which each such server offers its model. */
#define RV_OWN_SERVER_MODEL "model"

/* Returns the path of llama-server or Ollama. Only Ollama reads safetensors. */
char *rv_own_server_find_program (gboolean for_gguf, GError **error);

/* Starts the server unless it is running, and returns its address. It blocks. */
char *rv_own_server_ensure (const char *file, GCancellable *cancellable, GError **error);

/* Unless this is called, a server runs for as long as this process does. */
void rv_own_server_stop (const char *file);

/* Stops it if a projector has come or gone since it started. */
void rv_own_server_stop_if_outdated (const char *file);

G_END_DECLS
