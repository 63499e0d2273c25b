/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-tools.h"

#include <glib/gi18n.h>

#include "agent/rv-tool-handlers.h"
#include "agent/rv-tools-results.h"
#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"

#define MAX_QUOTED 200
#define MAX_REFUSAL 4000
#define MAX_RECORDED_REFUSAL 500

static gboolean
uses_lessons (const RvStep *step)
{
  return !rv_step_is (step, "lessons", "off");
}

static gboolean
learns (const RvStep *step)
{
  return rv_step_is (step, "lessons", "learn");
}

static gboolean
has_catalogs (const RvStep *step)
{
  return rv_json_length (rv_json_array (step->settings, "catalogs")) > 0;
}

/* clang-format off */
#define WRITES (RV_TOOL_ROLE_AGENT | RV_TOOL_ROLE_OUTSIDE_AGENT)
#define READS (WRITES | RV_TOOL_ROLE_REVIEWER)
#define SCORE(name, description) { name, "number", FALSE, "0 to 1: " description }
#define DOCUMENT { "document", "integer", TRUE, "Default 1" }
#define PAGE { "page", "integer", FALSE, "From 1" }
#define TRANSACTION { "transaction", "integer", FALSE, "Its id" }
#define FIELD { "field", "string", FALSE, "Such as total or line_items[2].amount" }
#define PLACE { "field", "string", TRUE, "Its place; or give a page and a box" }, \
  { "page", "integer", TRUE }, { "left", "number", TRUE, "The box, in fractions of the page" }, \
  { "top", "number", TRUE }, { "right", "number", TRUE }, { "bottom", "number", TRUE }
#define LESSONS { "lessons", "array", TRUE }
#define REASON { "reason", "string", FALSE, "One short sentence" }

/* What a model reads here is never translated, and never differs between requests. */
static const RvTool tools[] = {
  { "list_work", "List the transactions that wait for this key, and those that it has claimed.",
    RV_TOOL_ROLE_OUTSIDE_AGENT, N_ ("Tried to list the work"), rv_tool_list_work,
    .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_work },
  { "claim", "Take a waiting transaction, so that no other agent gets it.",
    RV_TOOL_ROLE_OUTSIDE_AGENT, N_ ("Tried to claim a transaction"), rv_tool_claim,
    { { "transaction", "integer", TRUE, "Its id; without one, the oldest" } },
    .effect = RV_TOOL_EFFECT_ADDS, .results = rv_results_of_claim },
  { "release", "Give up a claim without deciding.",
    RV_TOOL_ROLE_OUTSIDE_AGENT, N_ ("Tried to release a transaction"), rv_tool_release,
    { TRANSACTION }, .effect = RV_TOOL_EFFECT_ADDS },
  { "set_field", "Correct a value to one that the page shows.",
    WRITES, N_ ("Tried to change a value"), rv_tool_set_field,
    { FIELD, { "value", "string" }, REASON, DOCUMENT, LESSONS }, .results = rv_results_of_change },
  { "confirm_field", "Confirm that a value is what the page shows.",
    WRITES, N_ ("Tried to confirm a value"), rv_tool_confirm_field,
    { FIELD, REASON, DOCUMENT, LESSONS }, .effect = RV_TOOL_EFFECT_ADDS, .results = rv_results_of_change },
  { "clear_field", "Empty a field that the page has nothing for.",
    WRITES, N_ ("Tried to clear a value"), rv_tool_clear_field,
    { FIELD, REASON, DOCUMENT, LESSONS }, .results = rv_results_of_change },
  { "insert_row", "Add a row that the page shows and the table lacks.",
    WRITES, N_ ("Tried to add a row"), rv_tool_insert_row,
    { { "table", "string" }, { "values", "object", FALSE, "By column", .is_row = TRUE },
      REASON, DOCUMENT, LESSONS },
    .effect = RV_TOOL_EFFECT_ADDS, .results = rv_results_of_change },
  { "delete_row", "Delete a row that is repeated, invented or a subtotal.",
    WRITES, N_ ("Tried to delete a row"), rv_tool_delete_row,
    { { "table", "string" }, { "row", "integer", FALSE, "From 1" }, REASON, DOCUMENT, LESSONS },
    .results = rv_results_of_change },
  { "change_class", "Give a document another class, if its pages clearly are of that class.",
    WRITES, N_ ("Tried to change the class"), rv_tool_change_class,
    { { "class", "string" }, REASON, DOCUMENT, LESSONS }, .results = rv_results_of_change },
  { "record_finding", "Say what you found about an issue that no change settles.",
    WRITES, N_ ("Tried to record a finding"), rv_tool_record_finding,
    { { "issue", "string", FALSE, "Its id" },
      { "outcome", "string", FALSE, NULL, "corrected confirmed defect noted unresolved" },
      REASON, LESSONS }, .effect = RV_TOOL_EFFECT_ADDS },
  { "decide", "End the review with one of its actions.",
    WRITES, N_ ("Tried to decide"), rv_tool_decide,
    { { "action", "string", FALSE, "accept, reject or another listed action" },
      { "comment", "string", FALSE, "Two or three sentences for a person" },
      { "unsure", "boolean", TRUE } }, .effect = RV_TOOL_EFFECT_DECIDES, .results = rv_results_of_decision },
  { "read_page", "Read the visible text of a page.",
    RV_TOOL_ROLE_AGENT | RV_TOOL_ROLE_REVIEWER, N_ ("Tried to read a page"), rv_tool_read_page,
    { PAGE, DOCUMENT } },
  { "read_page", "Read the visible text of a page, and see its picture.",
    RV_TOOL_ROLE_OUTSIDE_AGENT, N_ ("Tried to read a page"), rv_tool_read_page,
    { PAGE, DOCUMENT, { "image", "boolean", TRUE, "False leaves the picture out" } },
    .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_page },
  { "look_closely", "See a part of a page enlarged, with its text.",
    READS, N_ ("Tried to look closely at a page"), rv_tool_look_closely,
    { PLACE, DOCUMENT }, .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_page },
  { "search_text", "Find the lines that contain a text.",
    READS, N_ ("Tried to search the pages"), rv_tool_search_text,
    { { "query", "string" }, DOCUMENT }, .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_search },
  { "search_catalog", "Find the rows of a catalog that are most like a text.", READS,
    N_ ("Tried to search a catalog"), rv_tool_search_catalog,
    { { "catalog", "string" }, { "query", "string" } }, has_catalogs,
    .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_lookup },
  { "get_review", "Get the actions, fields and open issues as they are now.",
    READS, N_ ("Tried to read the review"), rv_tool_get_review,
    .effect = RV_TOOL_EFFECT_READS, .results = rv_results_of_review },
  { "read_lesson", "Read the full text of a lesson.", READS,
    N_ ("Tried to read a lesson"), rv_tool_read_lesson,
    { { "name", "string" } }, uses_lessons, .effect = RV_TOOL_EFFECT_READS },
  { "write_lesson", "Add a lesson, or update the one of that name.", WRITES,
    N_ ("Tried to write a lesson"), rv_tool_write_lesson,
    { { "name", "string" }, { "topic", "string" }, { "line", "string", FALSE, "One sentence" },
      { "text", "string" }, { "applies_to", "string", TRUE, "Which vendors or documents" },
      { "outcome", "string", TRUE, "How it ended" },
      { "recommended_change", "string", TRUE, "To the configuration" } }, learns },
  { "delete_lesson", "Delete a lesson that proved wrong.", WRITES,
    N_ ("Tried to delete a lesson"), rv_tool_delete_lesson,
    { { "name", "string" } }, learns },
  { "write_overview", "Rewrite the short overview of the lessons.", WRITES,
    N_ ("Tried to write the overview"), rv_tool_write_overview,
    { { "text", "string" } }, learns },
  { "read_lesson", "Read the full text of a lesson.", RV_TOOL_ROLE_ASSISTANT,
    N_ ("Tried to read a lesson"), rv_tool_read_step_lesson,
    { { "step", "string" }, { "name", "string" } } },
  { "read_setting", "Read a part of the configuration.", RV_TOOL_ROLE_ASSISTANT,
    N_ ("Tried to read the configuration"), rv_tool_read_setting,
    { { "key", "string", FALSE, "Such as classes.invoice.fields.total" },
      { "published", "boolean", TRUE, "Instead of the draft" } } },
  { "propose_change", "Propose a change to the draft.", RV_TOOL_ROLE_ASSISTANT,
    N_ ("Tried to propose a change"), rv_tool_propose_change,
    { { "key", "string" }, { "value", "string", FALSE, "A text, or JSON", .takes_json = TRUE },
      REASON } },
  { "submit_class", "Say what kind of document it is.", RV_TOOL_ROLE_EXTRACTOR,
    N_ ("Tried to name the class"), rv_tool_submit_class,
    { { "class", "string" }, DOCUMENT } },
  { "submit_fields", "Give the fields that the document shows.", RV_TOOL_ROLE_EXTRACTOR,
    N_ ("Tried to give the fields"), rv_tool_submit_fields,
    { { "values", "object" }, DOCUMENT } },
  { "submit_rows", "Give the rows of a table on one page.", RV_TOOL_ROLE_EXTRACTOR,
    N_ ("Tried to give the rows"), rv_tool_submit_rows,
    { { "rows", "array" }, { "table", "string" }, { "page", "integer" }, DOCUMENT } },
  { "choose_value", "Take one of the values on offer, or none.", RV_TOOL_ROLE_EXTRACTOR,
    N_ ("Tried to choose a value"), rv_tool_choose_value,
    { FIELD, { "value", "string", TRUE }, DOCUMENT } },
  { "submit_reading", "Give the fields that you were asked to read.", RV_TOOL_ROLE_WITNESS,
    N_ ("Tried to give the fields"), rv_tool_submit_reading, { { "values", "object" } } },
  { "answer_questions", "Answer the questions.", RV_TOOL_ROLE_GUIDED_CHECKER,
    N_ ("Tried to answer"), rv_tool_answer_questions, { { "answers", "object" } } },
  { "submit_audit", "Give your verdict on the decision.", RV_TOOL_ROLE_AUDITOR,
    N_ ("Tried to give a verdict"), rv_tool_submit_audit,
    { { "answers", "array", TRUE, "To the numbered questions, in their order" },
      { "feedback", "string", FALSE, "What is wrong and how to mend it, or why all is well" },
      SCORE ("groundedness", "the pages bear out every change and claim"),
      SCORE ("relevance", "it deals with the issues that it was given"),
      SCORE ("tool_correctness", "the comment agrees with what the tools did"),
      SCORE ("policy", "the action fits the instructions and criteria"),
      { "verdict", "string", FALSE, NULL, "passed revised blocked" },
      SCORE ("confidence", "how sure you are") } },
  { "submit_review", "End your review with a verdict.",
    RV_TOOL_ROLE_REVIEWER | RV_TOOL_ROLE_GUIDED_CHECKER,
    N_ ("Tried to give a verdict"), rv_tool_submit_review,
    { { "reason", "string", FALSE, "One or two sentences" },
      { "evidence", "array", FALSE, "Words copied exactly from the pages", .item_key = "quote" },
      { "verdict", "string", FALSE, NULL, "approve send_back" } } },
};

static const RvParameter transaction[] = { TRANSACTION, { NULL } };

/* For a tool that takes nothing: Gemini refuses an object without properties, and Mistral a tool
 * without parameters. */
static const RvParameter only_reason[] = { { "reason", "string", TRUE }, { NULL } };
/* clang-format on */

GPtrArray *
rv_tools_list (RvToolRole role)
{
  GPtrArray *list = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (tools[i].roles & role)
      g_ptr_array_add (list, (gpointer) &tools[i]);
  return list;
}

const RvTool *
rv_tools_find (RvToolRole role, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if ((tools[i].roles & role) && g_strcmp0 (tools[i].name, name) == 0)
      return &tools[i];
  return NULL;
}

gboolean
rv_tool_needs_claim (const RvTool *tool)
{
  g_return_val_if_fail (tool != NULL, FALSE);

  return tool->call != rv_tool_list_work && tool->call != rv_tool_claim &&
         tool->call != rv_tool_release;
}

const RvParameter *
rv_tool_get_transaction (const RvTool *tool)
{
  g_return_val_if_fail (tool != NULL, NULL);

  if (rv_tool_needs_claim (tool))
    return transaction;
  return tool->parameters[0].name != NULL ? tool->parameters : NULL;
}

static void
add_columns (JsonObject *properties, const RvClass *klass)
{
  for (guint i = 0; i < klass->tables->len; i++)
    {
      const RvTable *table = klass->tables->pdata[i];

      for (guint j = 0; j < table->columns->len; j++)
        json_object_set_string_member (
            rv_json_add_object (properties, ((RvField *) table->columns->pdata[j])->name), "type",
            "string");
    }
}

/* Gemini fills in only the members that a schema names. A row gets the columns of all tables, so
 * that the tools are the same for every transaction. Returns FALSE if there are none. */
static gboolean
describe_rows (const RvTool *tool, const RvConfig *config, JsonObject *schema)
{
  for (const RvParameter *parameter = tool->parameters; parameter->name != NULL; parameter++)
    if (parameter->is_row)
      {
        g_autoptr (JsonObject) columns = json_object_new ();

        for (guint i = 0; config != NULL && i < config->classes->len; i++)
          add_columns (columns, config->classes->pdata[i]);
        if (json_object_get_size (columns) == 0)
          return FALSE;

        json_object_set_object_member (
            rv_json_object (rv_json_object (schema, "properties"), parameter->name), "properties",
            g_steal_pointer (&columns));
      }
  return TRUE;
}

/* Returns FALSE if there is no choice. */
static gboolean
describe_classes (const RvTool *tool, const RvConfig *config, JsonObject *schema)
{
  JsonArray *names;

  if (tool->call != rv_tool_change_class || config == NULL)
    return TRUE;

  names =
      rv_json_add_array (rv_json_node_object (rv_json_lookup (schema, "properties.class")), "enum");
  for (guint i = 0; i < config->classes->len; i++)
    json_array_add_string_element (names, ((RvClass *) config->classes->pdata[i])->name);
  return config->classes->len > 1;
}

JsonObject *
rv_tool_describe_input (const RvTool *tool, const RvConfig *config)
{
  JsonObject *schema;

  g_return_val_if_fail (tool != NULL, NULL);

  schema = rv_parameters_describe_with (rv_tool_needs_claim (tool) ? transaction : NULL,
                                        tool->parameters);
  describe_rows (tool, config, schema);
  describe_classes (tool, config, schema);
  return schema;
}

gboolean
rv_tools_read_transaction (JsonObject *arguments, gint64 *id, GError **error)
{
  g_autoptr (JsonObject) checked = json_object_new ();
  gboolean is_given = rv_parameters_check (transaction, arguments, checked, error);

  g_return_val_if_fail (id != NULL, FALSE);

  *id = rv_json_int (checked, transaction->name, 0);
  return is_given;
}

static gboolean
is_offered (const RvTool *tool, const RvToolContext *context)
{
  const RvStep *step =
      context->review != NULL ? rv_review_get_transaction (context->review)->step : NULL;
  gboolean is_look = tool->call == rv_tool_look_closely;
  g_auto (GStrv) on_card = NULL;

  if (!(tool->roles & context->role) || (tool->suits != NULL && !tool->suits (step)) ||
      (is_look && !context->sends_images))
    return FALSE;
  if (context->role != RV_TOOL_ROLE_REVIEWER || tool->call == rv_tool_submit_review)
    return TRUE;

  /* A card that lets a reviewer read pages lets it look closely at them. */
  on_card = rv_json_strings (rv_reviewer_card_get (step), "tools");
  return g_strv_contains ((const char *const *) on_card, is_look ? "read_page" : tool->name);
}

static void
describe_tool (const RvTool *tool, const RvConfig *config, JsonArray *array)
{
  g_autoptr (JsonObject) schema =
      rv_parameters_describe (tool->parameters[0].name != NULL ? tool->parameters : only_reason);
  JsonObject *object;

  if (!describe_rows (tool, config, schema) || !describe_classes (tool, config, schema))
    return;

  object = rv_json_append_object (array);
  json_object_set_string_member (object, "name", tool->name);
  json_object_set_string_member (object, "description", tool->description);
  json_object_set_object_member (object, "parameters", g_steal_pointer (&schema));
}

/* Objects of name, description and parameters, which is a JSON Schema. */
JsonArray *
rv_tools_describe (const RvToolContext *context)
{
  const RvConfig *config =
      context->review != NULL ? rv_review_get_transaction (context->review)->config : NULL;
  JsonArray *array = json_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (is_offered (&tools[i], context))
      describe_tool (&tools[i], config, array);
  return array;
}

static gboolean
dispatch (RvToolContext *context, const RvTool *tool, JsonObject *arguments, RvToolResult *result,
          GError **error)
{
  g_autoptr (JsonObject) checked = json_object_new ();

  result->malformed = TRUE;
  if (tool == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no such tool."));
  if (!rv_parameters_check (tool->parameters, arguments, checked, error))
    return FALSE;

  result->malformed = FALSE;
  if (!is_offered (tool, context))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("This step does not offer that tool."));
  if (context->decided)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The review has already ended."));
  if (context->refused && tool->call == rv_tool_decide)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("An earlier call in this reply was refused. Read its answer, then decide."));
  return tool->call (context, checked, result, error);
}

/* The cause is shortened, since it may quote the agent at any length and the checkers read the
 * sentence. */
static void
refuse (RvToolResult *result, const RvTool *tool, const char *name, const GError *cause)
{
  g_autofree char *quoted = rv_text_shorten (name, MAX_QUOTED);
  g_autofree char *told = rv_text_shorten (cause->message, MAX_REFUSAL);
  g_autofree char *recorded = rv_text_shorten (cause->message, MAX_RECORDED_REFUSAL);

  result->refused = TRUE;
  result->answer = g_strconcat ("Refused: ", told, NULL);
  if (tool != NULL)
    /* Translators: an attempt such as "Tried to decide", and why it was refused */
    result->sentence = g_strdup_printf (_ ("%s. %s"), _ (tool->attempt), recorded);
  else
    result->sentence = g_strdup_printf (_ ("Asked for a tool that does not exist, “%s”."), quoted);
}

static gboolean
is_refusal (const GError *cause)
{
  return cause->domain == RV_ERROR && cause->code != RV_ERROR_STORAGE;
}

static RvToolResult *
result_new (void)
{
  return g_memdup2 (&(RvToolResult){ .data = json_object_new () }, sizeof (RvToolResult));
}

RvToolResult *
rv_tool_result_new_refusal (const RvTool *tool, const GError *cause, GError **error)
{
  RvToolResult *result;

  g_return_val_if_fail (tool != NULL && cause != NULL, NULL);

  result = is_refusal (cause) ? result_new () : NULL;
  if (result != NULL)
    refuse (result, tool, tool->name, cause);
  else
    g_propagate_error (error, g_error_copy (cause));
  return result;
}

static void
record (JsonObject *turn, const char *name, JsonObject *arguments, const RvToolResult *result)
{
  JsonObject *action = rv_json_append_object (rv_json_array (turn, "actions"));

  json_object_set_string_member (action, "tool", name);
  json_object_set_object_member (action, "arguments", json_object_ref (arguments));
  json_object_set_string_member (action, "sentence", result->sentence);
  json_object_set_boolean_member (action, "refused", result->refused);
  rv_json_put_flag (action, "malformed", result->malformed);
  json_object_set_string_member (action, "result", result->answer);
  if (result->change != NULL)
    json_object_set_object_member (action, "change", json_object_ref (result->change));
}

RvToolResult *
rv_tools_call (RvToolContext *context, const char *name, JsonObject *arguments, JsonObject *turn,
               GError **error)
{
  g_autoptr (RvToolResult) result = result_new ();
  g_autoptr (GError) cause = NULL;
  const RvTool *tool;

  g_return_val_if_fail (context != NULL && arguments != NULL && turn != NULL, NULL);

  tool = rv_tools_find (context->role, name);
  if (context->review != NULL)
    context->project = rv_review_get_project (context->review);

  /* An outside agent is shown every tool, so a call of one that the step does not offer is refused,
   * but not counted as malformed. */
  if (tool != NULL && context->role != RV_TOOL_ROLE_OUTSIDE_AGENT && !is_offered (tool, context))
    tool = NULL;

  if (!dispatch (context, tool, arguments, result, &cause))
    {
      if (!is_refusal (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      refuse (result, tool, name, cause);
      context->refused = TRUE;
    }

  /* The arguments and the cause of a refusal may quote a document, so they stay out of the log. */
  rv_debug (RV_LOG_AGENT, "The call of %s is %s", tool != NULL ? tool->name : "an unknown tool",
            result->malformed ? "malformed"
            : result->refused ? "refused"
                              : "done");
  record (turn, name, arguments, result);
  return g_steal_pointer (&result);
}

void
rv_tool_result_free (RvToolResult *self)
{
  g_free (self->answer);
  g_free (self->sentence);
  json_object_unref (self->data);
  g_clear_pointer (&self->change, json_object_unref);
  g_clear_pointer (&self->image, g_bytes_unref);
  g_free (self);
}
