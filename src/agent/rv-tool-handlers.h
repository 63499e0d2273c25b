/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-tools.h"

G_BEGIN_DECLS

/* Their arguments have been checked against the table. An error refuses the call. */

gboolean rv_tool_get_review (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                             GError **error);
gboolean rv_tool_read_page (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                            GError **error);
gboolean rv_tool_search_text (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                              GError **error);

gboolean rv_tool_set_field (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                            GError **error);
gboolean rv_tool_confirm_field (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                                GError **error);
gboolean rv_tool_clear_field (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                              GError **error);
gboolean rv_tool_insert_row (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                             GError **error);
gboolean rv_tool_delete_row (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                             GError **error);
gboolean rv_tool_record_finding (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                                 GError **error);
gboolean rv_tool_decide (RvBench *bench, JsonObject *arguments, RvToolResult *result,
                         GError **error);

G_END_DECLS
