/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-tools.h"

G_BEGIN_DECLS

/* Their arguments have been checked against the table. An error refuses the call. */

typedef gboolean RvToolFunc (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                             GError **error);

RvToolFunc rv_tool_list_work;
RvToolFunc rv_tool_claim;
RvToolFunc rv_tool_release;

RvToolFunc rv_tool_get_review;
RvToolFunc rv_tool_read_page;
RvToolFunc rv_tool_look_closely;
RvToolFunc rv_tool_search_text;
RvToolFunc rv_tool_search_catalog;

RvToolFunc rv_tool_set_field;
RvToolFunc rv_tool_confirm_field;
RvToolFunc rv_tool_clear_field;
RvToolFunc rv_tool_insert_row;
RvToolFunc rv_tool_delete_row;
RvToolFunc rv_tool_change_class;
RvToolFunc rv_tool_record_finding;
RvToolFunc rv_tool_decide;

RvToolFunc rv_tool_read_lesson;
RvToolFunc rv_tool_write_lesson;
RvToolFunc rv_tool_delete_lesson;
RvToolFunc rv_tool_write_overview;

RvToolFunc rv_tool_read_step_lesson;
RvToolFunc rv_tool_read_setting;
RvToolFunc rv_tool_propose_change;

RvToolFunc rv_tool_submit_class;
RvToolFunc rv_tool_submit_fields;
RvToolFunc rv_tool_submit_rows;
RvToolFunc rv_tool_choose_value;

RvToolFunc rv_tool_submit_reading;
RvToolFunc rv_tool_answer_questions;
RvToolFunc rv_tool_submit_audit;
RvToolFunc rv_tool_submit_review;

G_END_DECLS
