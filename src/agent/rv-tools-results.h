/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-tools.h"

G_BEGIN_DECLS

/* What tools give as data, for an outside agent that is a program rather than a model. */

extern const RvParameter rv_results_of_work[];
extern const RvParameter rv_results_of_claim[];
extern const RvParameter rv_results_of_review[];
extern const RvParameter rv_results_of_page[];
extern const RvParameter rv_results_of_search[];
extern const RvParameter rv_results_of_lookup[];
extern const RvParameter rv_results_of_change[];
extern const RvParameter rv_results_of_decision[];

/* The first gives the JSON Schema of a tool's data and "answer". The second gives those of one
 * call. */
JsonObject *rv_results_describe (const RvTool *tool);
JsonObject *rv_results_to_json (const RvToolResult *result);

/* As base64, or NULL if there is none. */
char *rv_results_encode_image (const RvToolResult *result);

/* The pages must have been read. */
void rv_results_write_review (const RvToolContext *context, JsonObject *data);
void rv_results_write_change (const RvToolContext *context, JsonObject *change, JsonObject *data);

/* Writes the answer to decide, once the checks of @decision are over. */
void rv_results_write_outcome (const RvDecision *decision, RvToolResult *result);

G_END_DECLS
