/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-probe.h"

G_BEGIN_DECLS

/* Setting up a model on this computer. These block. */

/* The models, not yet stored, of the servers that answer at their usual addresses, or at those in
 * $REVIEWER_LOCAL_SERVERS. */
GPtrArray *rv_local_list_running (GCancellable *cancellable);

/* A model, not yet stored, for a GGUF file or a folder of safetensors. */
RvModel *rv_local_open_file (const char *path, GError **error);

/* Tests @model and, if it answers, stores it. It replaces the same model from an earlier set-up,
 * and otherwise gets an unused name. Returns the stored model. */
RvModel *rv_local_set_up (const RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                          GCancellable *cancellable, GError **error);

G_END_DECLS
