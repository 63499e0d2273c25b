/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Keeps the API keys of models in the keyring, or reads them from the environment. */

gboolean rv_keys_store (const char *name, const char *key, GError **error);
void rv_keys_forget (const char *name);

/* Leaves @key NULL for a model that needs none. Free it with secret_password_free(). */
gboolean rv_keys_look_up (const RvModel *model, char **key, GCancellable *cancellable,
                          GError **error);

G_END_DECLS
