/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/rv-transaction.h"

G_BEGIN_DECLS

/* A line on standard output. Documents and models cannot send a terminal control characters. */
void rv_output_line (const char *format, ...) G_GNUC_PRINTF (1, 2);
void rv_output_error (const char *message);

/* JSON is UTF-8 in every locale. */
void rv_output_json (const char *json);
void rv_output_object (JsonObject *object);
void rv_output_array (JsonArray *array);

/* An element of rv_transactions_list(), or the result of the first. */
JsonObject *rv_output_summarize (const RvTransaction *transaction);
void rv_output_summary (JsonObject *summary);

/* @record is that of rv_record_show(). */
void rv_output_transaction (const RvTransaction *transaction, JsonObject *record);

G_END_DECLS
