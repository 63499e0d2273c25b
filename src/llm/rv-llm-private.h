/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* The parts of a model's connection that only this folder and its tests use. */

void rv_llm_set_patience (RvLlm *self, guint seconds);
JsonObject *rv_llm_fetch (RvLlm *self, const char *path, GCancellable *cancellable);

G_END_DECLS
