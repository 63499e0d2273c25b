/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-rule.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

/* "Net is {net_total}." has two texts and one figure. */
static gboolean
parse_message (RvRule *self, const char *message, const RvScope *scope, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\{([^{}]*)\\}", message, 0, 0);
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 0; parts[i] != NULL; i++)
    {
      RvExpr *figure;

      if (i % 2 == 0)
        {
          g_strv_builder_add (texts, parts[i]);
          continue;
        }

      figure = rv_expr_parse (parts[i], scope, error);
      if (figure == NULL)
        {
          /* Translators: an expression; follows "The rule “…”, " and precedes "at position 3: …" */
          g_prefix_error (error, _ ("in {%s} of its message, "), parts[i]);
          return FALSE;
        }
      g_ptr_array_add (self->figures, figure);
    }
  self->message = g_strv_builder_end (texts);
  return TRUE;
}

static gboolean
parse_rule (RvRule *self, JsonObject *settings, const RvScope *scope, GError **error)
{
  const char *message = rv_json_string (settings, "message");

  self->condition = rv_expr_parse (rv_json_string (settings, "expression"), scope, error);
  if (self->condition == NULL)
    return FALSE;
  if (rv_expr_get_kind (self->condition) != RV_DATUM_TRUTH)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("at position 1: this is a value, but a rule must be true or false."));
  if (!rv_text_is_blank (message))
    return parse_message (self, message, scope, error);

  self->message = g_strdupv ((char *[]){ self->title, NULL });
  return TRUE;
}

RvRule *
rv_rule_new (const char *name, JsonObject *settings, const RvScope *scope, GError **error)
{
  RvRule *self = g_new0 (RvRule, 1);
  const char *title = rv_json_string (settings, "title");

  self->name = g_strdup (name);
  self->title =
      g_strdup (rv_text_is_blank (title) ? rv_json_string (settings, "expression") : title);
  self->klass = scope->klass;
  self->severity = g_strcmp0 (rv_json_string (settings, "severity"), "warning") == 0
                       ? RV_ISSUE_WARNING
                       : RV_ISSUE_ERROR;
  self->person_only = rv_json_boolean (settings, "person_only", FALSE);
  self->must_be_checked = rv_json_boolean (settings, "must_be_checked", FALSE);
  self->row_may_explain = rv_json_boolean (settings, "row_may_explain", FALSE);
  self->figures = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_expr_free);

  if (parse_rule (self, settings, scope, error))
    return self;

  rv_rule_free (self);
  return NULL;
}

void
rv_rule_free (RvRule *self)
{
  g_free (self->name);
  g_free (self->title);
  g_clear_pointer (&self->condition, rv_expr_free);
  g_strfreev (self->message);
  g_ptr_array_unref (self->figures);
  g_free (self);
}

static void
append (GArray *parts, RvArgument part)
{
  g_array_append_val (parts, part);
}

/* A message that names no figure gets the values that the rule read. @kept takes new messages. */
static void
append_values (GArray *parts, GArray *slots, GPtrArray *kept)
{
  const guint most = 6;

  for (guint i = 0; i < MIN (slots->len, most); i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      RvMessage *title = rv_slot_title_message (slot);

      g_ptr_array_add (kept, title);
      append (parts, RV_ARG_TEXT (i == 0 ? " (" : "; "));
      append (parts, RV_ARG_MESSAGE (title));
      append (parts, RV_ARG_TEXT (": "));
      append (parts,
              RV_ARG_VALUE (slot->field->type == RV_TYPE_KIND ? RV_TYPE_TEXT : slot->field->type,
                            rv_value_display (slot->value)));
    }
  if (slots->len > 0)
    append (parts, RV_ARG_TEXT (slots->len > most ? "; …)" : ")"));
}

static RvMessage *
write_failure (const RvRuleResult *result, const RvContext *context)
{
  const RvRule *rule = result->rule;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (RvArgument));
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_message_unref);

  for (guint i = 0; rule->message[i] != NULL; i++)
    {
      append (parts, RV_ARG_TEXT (rule->message[i]));
      if (i < rule->figures->len)
        {
          g_ptr_array_add (
              kept, rv_datum_to_message (rv_expr_evaluate (rule->figures->pdata[i], context)));
          append (parts, RV_ARG_MESSAGE (kept->pdata[i]));
        }
    }
  if (rule->figures->len == 0)
    append_values (parts, result->slots, kept);
  return rv_message_new_from_array (RV_MESSAGE_JOINED, (RvArgument *) (gpointer) parts->data,
                                    parts->len);
}

RvIssue *
rv_rule_result_new_issue (const RvRuleResult *self, GPtrArray *documents, const RvHistory *history)
{
  const RvRule *rule = self->rule;
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);
  RvContext context = { documents, self->document, self->row, history, .texts = texts };
  g_autofree char *subject = self->row != NULL
                                 ? g_strdup_printf ("%s#%d", rule->name, self->row->id)
                                 : g_strdup (rule->name);
  RvMessage *message;
  RvIssue *issue;

  if (self->outcome == RV_OUTCOME_FAILED)
    message = write_failure (self, &context);
  else if (self->outcome == RV_OUTCOME_UNCHECKED)
    message = rv_message_new (RV_MESSAGE_RULE_UNCHECKED, RV_ARG_TEXT (rule->title));
  else
    message = rv_message_new_text (rule->title);

  issue = rv_issue_new (rule->severity, RV_CAUSE_RULE,
                        self->document != NULL ? self->document->number : 0, subject, message);
  issue->person_only = rule->person_only;
  if (rule->klass == NULL)
    issue->document = 0;
  return issue;
}

gboolean
rv_rule_result_reads (const RvRuleResult *self, const RvValue *value)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (g_array_index (self->slots, RvSlot, i).value == value)
      return TRUE;
  return FALSE;
}

static void
drop_repeats (GArray *slots)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint kept = 0;

  for (guint i = 0; i < slots->len; i++)
    if (g_hash_table_add (seen, g_array_index (slots, RvSlot, i).value))
      g_array_index (slots, RvSlot, kept++) = g_array_index (slots, RvSlot, i);
  g_array_set_size (slots, kept);
}

static RvRuleResult
check (const RvRule *self, RvContext context)
{
  RvRuleResult result = { self, RV_OUTCOME_PASSED, context.document, context.row,
                          g_array_new (FALSE, FALSE, sizeof (RvSlot)) };
  RvDatum truth;

  context.slots = result.slots;
  truth = rv_expr_evaluate (self->condition, &context);
  drop_repeats (result.slots);

  if (truth.kind == RV_DATUM_EMPTY)
    result.outcome = RV_OUTCOME_UNCHECKED;
  else if (truth.number.units == 0)
    result.outcome = RV_OUTCOME_FAILED;
  result.is_approximate = truth.is_approximate;
  return result;
}

static void
run_rule (const RvRule *self, const RvContext *context, GArray *results)
{
  g_autoptr (GArray) contexts = rv_expr_list_contexts (self->condition, context);

  for (guint i = 0; i < contexts->len; i++)
    {
      RvRuleResult result = check (self, g_array_index (contexts, RvContext, i));

      g_array_append_val (results, result);
    }
}

static void
result_clear (gpointer data)
{
  RvRuleResult *result = data;

  g_array_unref (result->slots);
  g_clear_pointer (&result->issue, rv_issue_free);
}

typedef enum
{
  PLAIN_RULES = 1 << 0,
  EXPLAINABLE_RULES = 1 << 1,
} Selection;

static GArray *
test_rules (GPtrArray *rules, Selection selection, GPtrArray *documents, const RvHistory *history)
{
  GArray *results = g_array_new (FALSE, FALSE, sizeof (RvRuleResult));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);

  g_array_set_clear_func (results, result_clear);

  for (guint i = 0; i < rules->len; i++)
    {
      const RvRule *rule = rules->pdata[i];
      RvContext context = { .documents = documents, .history = history, .texts = texts };

      if (!(selection & (rule->row_may_explain ? EXPLAINABLE_RULES : PLAIN_RULES)))
        continue;

      if (rule->klass == NULL)
        run_rule (rule, &context, results);

      for (guint j = 0; j < documents->len; j++)
        {
          context.document = documents->pdata[j];
          if (context.document->klass == rule->klass)
            run_rule (rule, &context, results);
        }
    }
  return results;
}

GArray *
rv_rules_test (GPtrArray *rules, GPtrArray *documents, const RvHistory *history)
{
  return test_rules (rules, PLAIN_RULES, documents, history);
}

GArray *
rv_rules_test_explainable (GPtrArray *rules, GPtrArray *documents, const RvHistory *history)
{
  return test_rules (rules, EXPLAINABLE_RULES, documents, history);
}

GArray *
rv_rules_run (GPtrArray *rules, GPtrArray *documents, const RvHistory *history)
{
  GArray *results = test_rules (rules, PLAIN_RULES | EXPLAINABLE_RULES, documents, history);

  for (guint i = 0; i < results->len; i++)
    {
      RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      result->issue = rv_rule_result_new_issue (result, documents, history);
      for (guint j = 0; j < result->slots->len; j++)
        {
          const RvSlot *slot = &g_array_index (result->slots, RvSlot, j);

          rv_issue_add_slot (result->issue, slot, slot->value->proof.place.page);
        }
    }
  return results;
}

static gboolean
are_alike (const RvRuleResult *a, const RvRuleResult *b)
{
  return a->rule == b->rule &&
         (a->document != NULL ? a->document->number : 0) ==
             (b->document != NULL ? b->document->number : 0) &&
         (a->row != NULL ? a->row->id : 0) == (b->row != NULL ? b->row->id : 0);
}

RvOutcome
rv_rule_results_find_like (GArray *results, const RvRuleResult *other)
{
  for (guint i = 0; i < results->len; i++)
    if (are_alike (&g_array_index (results, RvRuleResult, i), other))
      return g_array_index (results, RvRuleResult, i).outcome;
  return RV_OUTCOME_PASSED;
}

guint
rv_rule_results_count (GArray *results, RvOutcome outcome)
{
  guint count = 0;

  for (guint i = 0; i < results->len; i++)
    count += g_array_index (results, RvRuleResult, i).outcome == outcome;
  return count;
}

/* By the id of the issue. A rule whose row is gone has passed. */
RvOutcome
rv_rule_results_find (GArray *results, const char *id)
{
  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (g_str_equal (result->issue->id, id))
        return result->outcome;
    }
  return RV_OUTCOME_PASSED;
}

/* Passed if the rule passes for any of the documents or rows. */
RvOutcome
rv_rule_results_any (GArray *results)
{
  RvOutcome outcome = RV_OUTCOME_FAILED;

  for (guint i = 0; i < results->len && outcome != RV_OUTCOME_PASSED; i++)
    if (g_array_index (results, RvRuleResult, i).outcome != RV_OUTCOME_FAILED)
      outcome = g_array_index (results, RvRuleResult, i).outcome;
  return outcome;
}
