/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Loads and validates one entry of the workstation's list of models. */

RvModel *rv_model_new_from_json (JsonObject *object);
RvModel *rv_model_validate (const RvModel *model, GError **error);

G_END_DECLS
