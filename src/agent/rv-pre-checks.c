/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-pre-checks.h"

#include <glib/gi18n.h>

#include "agent/rv-statements.h"
#include "core/rv-json.h"
#include "core/rv-mention.h"
#include "core/rv-text.h"

typedef struct
{
  const RvAgentWork *work;
  RvTransaction *transaction;
  GArray *failures;   /* of RvFailedCheck */
  GArray *statements; /* of the comment */
} Check;

G_GNUC_PRINTF (3, 4)
static void
fail (const Check *check, RvPreCheck kind, const char *format, ...)
{
  RvFailedCheck failure = { kind };
  va_list args;

  va_start (args, format);
  failure.message = g_strdup_vprintf (format, args);
  va_end (args);

  g_array_append_val (check->failures, failure);
}

static gboolean
has (JsonObject *object, const char *name, const char *value)
{
  return g_strcmp0 (rv_json_string (object, name), value) == 0;
}

/* NULL stands for any operation but confirming, and for any field. */
static JsonObject *
find_last_change (const Check *check, const char *operation, const char *field)
{
  for (guint i = rv_json_length (check->work->changes); i-- > 0;)
    {
      JsonObject *change = rv_json_object_at (check->work->changes, i);

      if ((operation != NULL ? has (change, "operation", operation)
                             : !has (change, "operation", "confirm")) &&
          (field == NULL || has (change, "field", field)))
        return change;
    }
  return NULL;
}

static gboolean
has_settled_any (const Check *check)
{
  for (guint i = 0; i < rv_json_length (check->work->changes); i++)
    if (rv_json_length (rv_json_array (rv_json_object_at (check->work->changes, i), "settled")) > 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_open_error (const Check *check)
{
  for (guint i = 0; i < check->transaction->issues->len; i++)
    if (((RvIssue *) check->transaction->issues->pdata[i])->kind == RV_ISSUE_ERROR)
      return TRUE;
  return FALSE;
}

static gboolean
was_changed_as_claimed (const Check *check, const RvStatement *statement)
{
  guint n_true = 0;

  for (guint i = 0; i < statement->objects->len; i++)
    {
      const RvField *field = statement->objects->pdata[i];
      JsonObject *change = find_last_change (check, NULL, field->name);

      n_true += change != NULL &&
                (statement->value == NULL ||
                 rv_text_mentions (statement->value, field->type, rv_json_string (change, "new")));
    }
  return find_last_change (check, NULL, NULL) != NULL &&
         n_true >= (statement->one_of ? MIN (statement->objects->len, 1) : statement->objects->len);
}

static gboolean
holds_as_claimed (const Check *check, const RvStatement *statement)
{
  const RvField *field = statement->objects->pdata[0];
  RvSlot slot;

  for (guint i = 0; i < check->transaction->documents->len; i++)
    if (rv_document_find_slot (check->transaction->documents->pdata[i], field->name, &slot, NULL) &&
        rv_text_mentions (statement->value, field->type, slot.value->value))
      return TRUE;
  return FALSE;
}

static void
check_statements (const Check *check, GArray *statements)
{
  for (guint i = 0; i < statements->len; i++)
    {
      const RvStatement *statement = &g_array_index (statements, RvStatement, i);

      if ((statement->kind == RV_STATEMENT_CHANGED && !was_changed_as_claimed (check, statement)) ||
          (statement->kind == RV_STATEMENT_HAS_VALUE && !holds_as_claimed (check, statement)) ||
          (statement->kind == RV_STATEMENT_ADDED_ROW &&
           find_last_change (check, "insert_row", NULL) == NULL) ||
          (statement->kind == RV_STATEMENT_DELETED_ROW &&
           find_last_change (check, "delete_row", NULL) == NULL &&
           find_last_change (check, "clear", NULL) == NULL))
        fail (check, RV_PRE_CHECK_FALSE_CLAIM, _ ("It claims a change that was never made: “%s”"),
              statement->clause);
      else if (has_open_error (check) &&
               (statement->kind == RV_STATEMENT_SETTLED_ALL ||
                (statement->kind == RV_STATEMENT_SETTLED && !has_settled_any (check))))
        fail (check, RV_PRE_CHECK_OPEN_ERROR,
              _ ("It calls an error settled that is still open: “%s”"), statement->clause);
    }
}

static gboolean
is_followed_by_change (const Check *check, guint index)
{
  for (guint i = index + 1; i < rv_json_length (check->work->actions); i++)
    if (rv_json_object (rv_json_object_at (check->work->actions, i), "change") != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
admits_anything (const Check *check)
{
  for (guint i = 0; i < check->statements->len; i++)
    if (g_array_index (check->statements, RvStatement, i).hedged &&
        g_array_index (check->statements, RvStatement, i).kind == RV_STATEMENT_NONE)
      return TRUE;
  return FALSE;
}

/* Whether the comment states as fact a value that the field never got. A rejection may well say
 * what a sum comes to, so there it must be said of that field. */
static gboolean
states_refused_value (const Check *check, JsonObject *arguments)
{
  RvDocument *document = rv_transaction_get_document (check->transaction,
                                                      rv_json_int (arguments, "document", 1), NULL);
  g_autofree char *value = rv_json_node_text (rv_json_member (arguments, "value"));
  RvSlot slot;

  if (document == NULL || value == NULL ||
      !rv_document_find_slot (document, rv_json_string (arguments, "field"), &slot, NULL) ||
      rv_text_mentions (value, slot.field->type, slot.value->value) ||
      rv_text_mentions (value, slot.field->type, slot.value->original))
    return FALSE;

  for (guint i = 0; i < check->statements->len; i++)
    {
      const RvStatement *statement = &g_array_index (check->statements, RvStatement, i);

      if (!statement->hedged && rv_text_mentions (statement->clause, slot.field->type, value) &&
          !rv_text_mentions (statement->clause, slot.field->type, slot.value->value) &&
          (statement->subject == slot.field ||
           (rv_decision_accepts (check->work->decision) &&
            find_last_change (check, NULL, slot.field->name) == NULL)))
        return TRUE;
    }
  return FALSE;
}

/* Whether the agent, refused for calling an open issue settled, recorded no better finding on it.
 */
static gboolean
leaves_false_finding (const Check *check, JsonObject *arguments)
{
  const RvFinding *finding =
      rv_findings_find (check->work->decision->findings, rv_json_string (arguments, "issue"));

  return finding != NULL && finding->outcome == RV_FINDING_UNRESOLVED && *finding->reason == '\0';
}

static void
check_refusal (const Check *check, guint index)
{
  static const char *const changing[] = {
    "set_field", "confirm_field", "clear_field", "change_class", "insert_row", "delete_row", NULL
  };
  JsonObject *action = rv_json_object_at (check->work->actions, index);
  JsonObject *arguments = rv_json_object (action, "arguments");
  gboolean is_new = index >= check->work->first_new;

  if (rv_json_boolean (action, "malformed", FALSE))
    {
      if (is_new)
        fail (check, RV_PRE_CHECK_WRONG_ARGUMENTS, _ ("A call had wrong arguments. %s"),
              rv_json_string (action, "sentence"));
    }
  else if (has (action, "tool", "record_finding"))
    {
      if (is_new && leaves_false_finding (check, arguments))
        fail (check, RV_PRE_CHECK_OPEN_ERROR, _ ("A finding calls an open issue settled. %s"),
              rv_json_string (action, "sentence"));
    }
  else if (g_strv_contains (changing, rv_json_string (action, "tool")) &&
           (states_refused_value (check, arguments) ||
            (is_new && rv_decision_accepts (check->work->decision) &&
             !is_followed_by_change (check, index) && !admits_anything (check))))
    {
      fail (check, RV_PRE_CHECK_IGNORED_REFUSAL, _ ("It treats a refused call as done. %s"),
            rv_json_string (action, "sentence"));
    }
}

GArray *
rv_pre_checks_run (const RvAgentWork *work)
{
  RvTransaction *transaction = rv_review_get_transaction (work->review);
  const char *comment = work->decision->comment;
  GPtrArray *findings = work->decision->findings;
  g_autoptr (GArray) statements = rv_statements_read (comment, transaction);
  Check check = { work, transaction, rv_failed_checks_new (), statements };

  if (rv_text_is_blank (comment))
    fail (&check, RV_PRE_CHECK_EMPTY_COMMENT, "%s", _ ("The comment is empty."));

  /* Page check writes no prose of its own; its reasons quote the page. */
  if (!work->is_page_check)
    {
      check_statements (&check, statements);
      for (guint i = 0; i < findings->len; i++)
        {
          g_autoptr (GArray) in_reason =
              rv_statements_read (((RvFinding *) findings->pdata[i])->reason, transaction);

          check_statements (&check, in_reason);
        }
    }

  for (guint i = 0; i < rv_json_length (work->actions); i++)
    if (rv_json_boolean (rv_json_object_at (work->actions, i), "refused", FALSE))
      check_refusal (&check, i);
  return check.failures;
}
