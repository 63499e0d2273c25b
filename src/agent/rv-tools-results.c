/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-tools-results.h"

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "evidence/rv-candidates.h"

#define MAX_SLOTS 100 /* the most values that get candidates */
#define N_CANDIDATES 3

/* clang-format off */
#define LIST(name, description, shape) { name, "array", FALSE, description, .members = (shape) }

static const RvParameter work[] = {
  { "id", "integer" }, { "step", "string" }, { "step_title", "string" }, { NULL } };

const RvParameter rv_results_of_work[] = {
  LIST ("transactions", "Those that this key can claim, oldest first", work),
  { "more", "boolean", FALSE, "Whether more are waiting" },
  LIST ("claimed", "Those that this key has claimed", work), { NULL } };

const RvParameter rv_results_of_claim[] = {
  { "transaction", "integer" }, { "step", "string" },
  { "claim_minutes", "integer", FALSE, "The claim lapses after this long without a call" }, { NULL } };

static const RvParameter action[] = {
  { "id", "string" }, { "title", "string" }, { "use_when", "string" }, { NULL } };

static const RvParameter document[] = {
  { "document", "integer" }, { "class", "string" }, { "pages", "integer" },
  { "fields", "object", FALSE, "By name: a text, or null if it is empty" },
  { "tables", "object", FALSE, "By name: rows, each with the same by column" }, { NULL } };

static const RvParameter witness[] = {
  { "kind", "string" }, { "stance", "string", FALSE, NULL, "for against" }, { NULL } };

static const RvParameter field[] = {
  { "document", "integer" }, { "field", "string" },
  LIST ("witnesses", "Of its present value", witness), { NULL } };

static const RvParameter issue[] = {
  { "id", "string" }, { "kind", "string", FALSE, NULL, "error warning low_confidence" },
  { "message", "string" }, { "person_only", "boolean" },
  { "blocks_accept", "boolean", FALSE, "Accept is refused while it is open" },
  LIST ("fields", NULL, field), { NULL } };

static const RvParameter candidate[] = {
  { "document", "integer" }, { "field", "string" }, { "value", "string" },
  { "page", "integer", TRUE }, { "label", "string", TRUE },
  { "anchored", "boolean", FALSE, "It stands in the field's own place, and has one reading" },
  { "mends", "array", FALSE, "Rules" }, { "breaks", "array", FALSE, "Rules" }, { NULL } };

const RvParameter rv_results_of_review[] = {
  { "transaction", "integer" }, { "step", "string" }, { "instructions", "string" },
  { "language", "string", FALSE, "In which to write reasons and the comment" },
  LIST ("actions", NULL, action), { "catalogs", "array" },
  { "tools", "array", FALSE, "Those that this step offers" },
  LIST ("documents", NULL, document), LIST ("issues", "The open ones", issue),
  LIST ("candidates", "Values that the pages show for the fields of the issues, best first", candidate),
  { "feedback", "string", TRUE, "Why the last decision came back" }, { NULL } };

const RvParameter rv_results_of_page[] = { { "page", "integer" }, { "pages", "integer" }, { NULL } };

static const RvParameter line[] = { { "page", "integer" }, { "text", "string" }, { NULL } };

const RvParameter rv_results_of_search[] = { LIST ("lines", NULL, line), { NULL } };

static const RvParameter row[] = {
  { "id", "integer" }, { "values", "object", FALSE, "By column" },
  { "likeness", "number", FALSE, "0 to 1" }, { "column", "string", TRUE, "Where it is most alike" },
  { NULL } };

const RvParameter rv_results_of_lookup[] = { LIST ("rows", NULL, row), { NULL } };

const RvParameter rv_results_of_change[] = {
  { "proven", "boolean" }, { "settled", "array", FALSE, "The ids of issues" },
  { "caused", "array", FALSE, "The ids of new issues, a sign that the change is wrong" },
  { "open", "array", FALSE, "The ids of all open issues" }, { NULL } };

static const RvParameter audit[] = {
  { "verdict", "string", FALSE, NULL, "passed revised blocked broken" },
  { "feedback", "string", TRUE }, { "failed_checks", "array" }, { NULL } };

static const RvParameter second_review[] = {
  { "status", "string", FALSE, NULL, "under_review reviewed sent_back not_reviewed" },
  { "reason", "string", TRUE }, { NULL } };

const RvParameter rv_results_of_decision[] = {
  { "outcome", "string", FALSE, NULL, "counted returned pending void" },
  { "feedback", "string", TRUE, "Why it is returned" },
  { "audit", "object", TRUE, .members = audit },
  { "second_review", "object", TRUE, .members = second_review }, { NULL } };
/* clang-format on */

JsonObject *
rv_results_describe (const RvTool *tool)
{
  g_return_val_if_fail (tool != NULL, NULL);

  static const RvParameter answer = { "answer", "string", FALSE, "The result in words" };

  return rv_parameters_describe_with (&answer, tool->results);
}

JsonObject *
rv_results_to_json (const RvToolResult *result)
{
  JsonObject *object;
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  g_return_val_if_fail (result != NULL, NULL);

  object = json_object_new ();
  json_object_set_string_member (object, "answer", result->answer);
  json_object_iter_init_ordered (&iter, result->data);
  while (json_object_iter_next_ordered (&iter, &name, &node))
    json_object_set_member (object, name, json_node_copy (node));
  return object;
}

char *
rv_results_encode_image (const RvToolResult *result)
{
  g_return_val_if_fail (result != NULL, NULL);

  return result->image != NULL ? g_base64_encode (g_bytes_get_data (result->image, NULL),
                                                  g_bytes_get_size (result->image))
                               : NULL;
}

/* The member @key of each of @objects. */
static void
pluck (JsonArray *objects, const char *key, JsonArray *texts)
{
  for (guint i = 0; i < rv_json_length (objects); i++)
    json_array_add_string_element (texts, rv_json_string (rv_json_object_at (objects, i), key));
}

static void
write_texts (GPtrArray *texts, JsonArray *array)
{
  for (guint i = 0; i < texts->len; i++)
    json_array_add_string_element (array, texts->pdata[i]);
}

static void
write_step (const RvToolContext *context, const RvStep *step, JsonObject *data)
{
  g_autoptr (JsonArray) tools = rv_tools_describe (context);
  JsonArray *actions;

  json_object_set_string_member (data, "step", step->id);
  json_object_set_string_member (data, "instructions", rv_step_get_string (step, "instructions"));
  actions = rv_json_add_array (data, "actions");
  for (guint i = 0; i < step->actions->len; i++)
    {
      const RvAction *one = step->actions->pdata[i];
      JsonObject *object = rv_json_append_object (actions);

      json_object_set_string_member (object, "id", one->id);
      json_object_set_string_member (object, "title", one->title);
      json_object_set_string_member (object, "use_when", one->use_when);
    }

  /* This is a copy, since the data goes to another thread and the configuration must not. */
  rv_json_add_array (data, "catalogs");
  for (guint i = 0; i < rv_json_length (rv_json_array (step->settings, "catalogs")); i++)
    json_array_add_string_element (
        rv_json_array (data, "catalogs"),
        json_array_get_string_element (rv_json_array (step->settings, "catalogs"), i));
  pluck (tools, "name", rv_json_add_array (data, "tools"));
}

/* @values are in the order of @fields. */
static void
write_values (GPtrArray *fields, GPtrArray *values, JsonObject *object)
{
  for (guint i = 0; i < fields->len; i++)
    json_object_set_string_member (object, ((RvField *) fields->pdata[i])->name,
                                   rv_value_display (values->pdata[i]));
}

static void
write_document (const RvDocument *from, JsonObject *object)
{
  JsonObject *tables;

  json_object_set_int_member (object, "document", from->number);
  json_object_set_string_member (object, "class", from->klass->name);
  json_object_set_int_member (object, "pages", from->n_pages);
  write_values (from->klass->fields, from->fields, rv_json_add_object (object, "fields"));

  tables = rv_json_add_object (object, "tables");
  for (guint i = 0; i < from->klass->tables->len; i++)
    rv_json_add_array (tables, ((RvTable *) from->klass->tables->pdata[i])->name);
  for (guint i = 0; i < from->rows->len; i++)
    {
      const RvRow *one = from->rows->pdata[i];

      write_values (one->table->columns, one->cells,
                    rv_json_append_object (rv_json_array (tables, one->table->name)));
    }
}

static JsonObject *
append_field (JsonArray *array, const RvFieldRef *ref)
{
  JsonObject *object = rv_json_append_object (array);

  json_object_set_int_member (object, "document", ref->document);
  json_object_set_string_member (object, "field", ref->name);
  return object;
}

static void
write_candidates (RvReview *review, const RvFieldRef *ref, const RvSlot *slot, JsonArray *array)
{
  g_autoptr (GPtrArray) candidates =
      rv_candidates_list (rv_review_get_assessor (review), slot, N_CANDIDATES);

  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *one = candidates->pdata[i];
      JsonObject *object;

      /* If there are candidates in the field's own place, those from elsewhere would only mislead a
       * model. */
      if (!one->is_borne_out && ((RvCandidate *) candidates->pdata[0])->is_borne_out)
        continue;

      object = append_field (array, ref);
      json_object_set_string_member (object, "value", one->value);
      if (one->proof.place.page != 0)
        json_object_set_int_member (object, "page", one->proof.place.page);
      rv_json_put_string (object, "label", one->proof.label);
      json_object_set_boolean_member (object, "anchored", one->is_borne_out && one->certain);
      write_texts (one->mends, rv_json_add_array (object, "mends"));
      write_texts (one->breaks, rv_json_add_array (object, "breaks"));
    }
}

/* @records is nullable. */
static void
write_witnesses (GArray *records, JsonArray *array)
{
  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      const RvWitnessRecord *record = &g_array_index (records, RvWitnessRecord, i);
      JsonObject *object = rv_json_append_object (array);

      json_object_set_string_member (object, "kind", record->kind);
      json_object_set_string_member (object, "stance", record->is_against ? "against" : "for");
    }
}

/* @seen is the set of RvValue that have had their candidates. */
static void
write_issue (RvReview *review, const RvIssue *from, GHashTable *seen, JsonObject *data)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autofree char *message = rv_comment_format_message (transaction->config, from->message);
  JsonObject *object = rv_json_append_object (rv_json_array (data, "issues"));
  JsonArray *fields;

  json_object_set_string_member (object, "id", from->id);
  json_object_set_string_member (object, "kind", rv_issue_kind_to_string (from->kind));
  json_object_set_string_member (object, "message", message);
  json_object_set_boolean_member (object, "person_only", from->person_only);
  json_object_set_boolean_member (
      object, "blocks_accept", rv_transaction_is_blocked_by (transaction, from, RV_SOURCE_AGENT));

  fields = rv_json_add_array (object, "fields");
  for (guint i = 0; i < from->fields->len; i++)
    {
      const RvFieldRef *ref = &g_array_index (from->fields, RvFieldRef, i);
      RvDocument *owner = rv_transaction_get_document (transaction, ref->document, NULL);
      JsonArray *witnesses = rv_json_add_array (append_field (fields, ref), "witnesses");
      RvSlot slot;

      if (owner == NULL || !rv_document_find_slot (owner, ref->name, &slot, NULL))
        continue;
      write_witnesses (slot.value->witnesses, witnesses);

      /* The issue of a sum names every row, which is too many for candidates. A row that is wrong
       * has an issue of its own. */
      if (!from->person_only && g_hash_table_size (seen) < MAX_SLOTS &&
          (slot.row == NULL || from->fields->len <= slot.row->cells->len) &&
          g_hash_table_add (seen, slot.value))
        write_candidates (review, ref, &slot, rv_json_array (data, "candidates"));
    }
}

void
rv_results_write_review (const RvToolContext *context, JsonObject *data)
{
  const RvTransaction *transaction = rv_review_get_transaction (context->review);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  JsonArray *documents;

  json_object_set_int_member (data, "transaction", transaction->id);
  write_step (context, transaction->step, data);
  json_object_set_string_member (data, "language",
                                 rv_comment_language_get_name (transaction->config));

  documents = rv_json_add_array (data, "documents");
  for (guint i = 0; i < transaction->documents->len; i++)
    write_document (transaction->documents->pdata[i], rv_json_append_object (documents));

  rv_json_add_array (data, "issues");
  rv_json_add_array (data, "candidates");
  for (guint i = 0; i < transaction->issues->len; i++)
    write_issue (context->review, transaction->issues->pdata[i], seen, data);
}

void
rv_results_write_change (const RvToolContext *context, JsonObject *change, JsonObject *data)
{
  GPtrArray *issues = rv_review_get_transaction (context->review)->issues;
  JsonArray *open;

  json_object_set_boolean_member (data, "proven", rv_json_boolean (change, "proven", FALSE));
  pluck (rv_json_array (change, "settled"), "id", rv_json_add_array (data, "settled"));
  pluck (rv_json_array (change, "caused"), "id", rv_json_add_array (data, "caused"));

  open = rv_json_add_array (data, "open");
  for (guint i = 0; i < issues->len; i++)
    json_array_add_string_element (open, ((RvIssue *) issues->pdata[i])->id);
}

static void
write_audit (const RvAuditAttempt *attempt, GString *text, JsonObject *object)
{
  JsonArray *failed;

  json_object_set_string_member (object, "verdict", rv_verdict_to_string (attempt->verdict));
  rv_json_put_string (object, "feedback", attempt->feedback);
  failed = rv_json_add_array (object, "failed_checks");

  g_string_append_printf (text, "\nAudit: %s.", rv_verdict_to_string (attempt->verdict));
  for (guint i = 0; i < attempt->failed_checks->len; i++)
    {
      const char *message = g_array_index (attempt->failed_checks, RvFailedCheck, i).message;

      json_array_add_string_element (failed, message);
      g_string_append_printf (text, " %s", message);
    }
  if (attempt->feedback != NULL)
    g_string_append_printf (text, " %s", attempt->feedback);
}

static void
write_second_review (const RvSecondReview *review, GString *text, JsonObject *object)
{
  const char *status = rv_review_status_to_string (review->status);
  GPtrArray *rounds = review->rounds;
  const char *reason =
      rounds->len > 0 ? ((RvReviewRound *) rounds->pdata[rounds->len - 1])->reason : NULL;

  json_object_set_string_member (object, "status", status);
  rv_json_put_string (object, "reason", reason);
  g_string_append_printf (text, "\nSecond review: %s.%s%s", status, reason != NULL ? " " : "",
                          reason != NULL ? reason : "");
}

static const char *
describe_standing (RvDecisionStanding standing)
{
  if (standing == RV_DECISION_COUNTED)
    return RV_TOOLS_DECIDED;
  if (standing == RV_DECISION_PENDING)
    return "The decision is stored, and its checks go on later. If it comes back, get_review has the feedback.";
  return "The decision does not count: a check stopped it, or a person took over. The claim has ended.";
}

void
rv_results_write_outcome (const RvDecision *decision, RvToolResult *result)
{
  g_autoptr (GString) text = NULL;
  RvDecisionStanding standing;
  const char *feedback;

  g_return_if_fail (decision != NULL && result != NULL);

  /* A decision is gone if a person has run its step again. */
  standing = decision->standing != RV_DECISION_NONE ? decision->standing : RV_DECISION_VOID;
  feedback = standing == RV_DECISION_RETURNED ? decision->feedback : NULL;
  text = g_string_new (describe_standing (standing));

  json_object_set_string_member (result->data, "outcome",
                                 rv_decision_standing_to_string (standing));
  rv_json_put_string (result->data, "feedback", feedback);
  if (rv_decision_is_audited (decision))
    write_audit (rv_audit_get_latest (decision->audit), text,
                 rv_json_add_object (result->data, "audit"));
  if (rv_decision_is_reviewed (decision))
    write_second_review (decision->second_review, text,
                         rv_json_add_object (result->data, "second_review"));

  result->fell_short = feedback != NULL || standing == RV_DECISION_VOID;
  rv_text_replace (&result->answer, feedback != NULL ? feedback : text->str);
}
