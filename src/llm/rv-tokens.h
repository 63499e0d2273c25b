/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Estimates token counts, and detects a prompt that the server has silently cut. */

gint64 rv_tokens_in_request (const RvRequest *request);
void rv_tokens_fill_in (const RvRequest *request, RvReply *reply);
gboolean rv_tokens_reveal_cut (const RvRequest *request, const RvReply *reply);

G_END_DECLS
