/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-transaction.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"

static const struct
{
  const char *name;
  const char *title;
} states[] = {
  { "running", N_ ("Being checked") }, { "waiting_for_agent", N_ ("With the agent") },
  { "paused", N_ ("Paused") },         { "waiting_for_person", N_ ("To review") },
  { "exported", N_ ("Exported") },     { "rejected", N_ ("Rejected") },
  { "failed", N_ ("Failed") },
};

const char *
rv_state_to_string (RvState state)
{
  return states[state].name;
}

RvState
rv_state_from_string (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (states); i++)
    if (g_strcmp0 (states[i].name, name) == 0)
      return (RvState) i;
  return RV_STATE_FAILED;
}

const char *
rv_state_get_title (RvState state)
{
  return _ (states[state].title);
}

RvTransaction *
rv_transaction_new (RvConfig *config)
{
  RvTransaction *self = g_new0 (RvTransaction, 1);

  self->config = rv_config_ref (config);
  self->step = config->start;
  self->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_document_free);
  self->issues = rv_issues_new ();
  self->unchecked = rv_issues_new ();
  self->settled = json_object_new ();
  return self;
}

void
rv_transaction_free (RvTransaction *self)
{
  g_ptr_array_unref (self->documents);
  g_ptr_array_unref (self->issues);
  g_ptr_array_unref (self->unchecked);
  json_object_unref (self->settled);
  g_clear_pointer (&self->reason, rv_message_unref);
  rv_config_unref (self->config);
  g_free (self);
}

static void
read_issues (GPtrArray *issues, JsonArray *array)
{
  for (guint i = 0; i < rv_json_length (array); i++)
    g_ptr_array_add (issues, rv_issue_from_json (rv_json_object_at (array, i)));
}

/* The content is all that reviewing changes: values, issues and settlements. */
gboolean
rv_transaction_read_content (RvTransaction *self, JsonObject *content, GError **error)
{
  JsonArray *documents = rv_json_array (content, "documents");

  if (rv_json_length (documents) == 0 || rv_json_object (content, "settled") == NULL ||
      self->step == NULL)
    return rv_fail (error, RV_ERROR_STORAGE, _ ("The stored transaction is damaged."));

  for (guint i = 0; i < rv_json_length (documents); i++)
    {
      JsonObject *object = rv_json_object_at (documents, i);
      const RvClass *klass = rv_config_find_class (self->config, rv_json_string (object, "class"));

      if (klass == NULL)
        return rv_fail (error, RV_ERROR_NOT_FOUND,
                        _ ("The class “%s” is no longer in the configuration."),
                        rv_json_string (object, "class"));
      rv_transaction_add_document (self, rv_document_from_json (klass, object));
    }

  read_issues (self->issues, rv_json_array (content, "issues"));
  read_issues (self->unchecked, rv_json_array (content, "unchecked"));
  json_object_unref (self->settled);
  self->settled = rv_json_copy_object (rv_json_object (content, "settled"));
  return TRUE;
}

JsonObject *
rv_transaction_write_content (const RvTransaction *self)
{
  JsonObject *content = json_object_new ();
  JsonArray *documents = rv_json_add_array (content, "documents");

  for (guint i = 0; i < self->documents->len; i++)
    json_array_add_object_element (documents, rv_document_to_json (self->documents->pdata[i]));
  json_object_set_array_member (content, "issues", rv_issues_to_json (self->issues));
  json_object_set_array_member (content, "unchecked", rv_issues_to_json (self->unchecked));
  json_object_set_object_member (content, "settled", rv_json_copy_object (self->settled));
  return content;
}

/* Takes @document. */
void
rv_transaction_add_document (RvTransaction *self, RvDocument *document)
{
  g_ptr_array_add (self->documents, document);
  document->number = (int) self->documents->len;
}

RvDocument *
rv_transaction_get_document (const RvTransaction *self, gint64 number, GError **error)
{
  if (number >= 1 && number <= self->documents->len)
    return self->documents->pdata[number - 1];

  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
               _ ("There is no document %d in this transaction."),
               (int) CLAMP (number, 0, G_MAXINT));
  return NULL;
}

/* Only the reviewer that the transaction waits for may change it or decide. */
gboolean
rv_transaction_check_turn (const RvTransaction *self, RvSource source, GError **error)
{
  if (source == RV_SOURCE_AGENT && self->state != RV_STATE_WAITING_FOR_AGENT)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The transaction is no longer with the agent."));
  if (source == RV_SOURCE_PERSON && self->state != RV_STATE_WAITING_FOR_PERSON)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The transaction is not waiting for a person. Its state is “%s”."),
                    rv_state_get_title (self->state));
  return TRUE;
}

/* Whether @issue keeps @decider from accepting at the present step, which is a review. */
gboolean
rv_transaction_is_blocked_by (const RvTransaction *self, const RvIssue *issue, RvSource decider)
{
  if (decider == RV_SOURCE_AGENT && issue->cause == RV_CAUSE_UNPROVEN &&
      rv_step_get_boolean (self->step, "trust_unproven"))
    return FALSE;
  return (decider == RV_SOURCE_AGENT && rv_issue_binds_agents (issue)) ||
         rv_step_is (self->step, "accept_policy", "issues") ||
         (rv_step_is (self->step, "accept_policy", "errors") && issue->kind == RV_ISSUE_ERROR);
}

/* The first such issue. */
const RvIssue *
rv_transaction_find_blocker (const RvTransaction *self, RvSource decider)
{
  for (guint i = 0; i < self->issues->len; i++)
    if (rv_transaction_is_blocked_by (self, self->issues->pdata[i], decider))
      return self->issues->pdata[i];
  return NULL;
}

static char *
summarize_field (const RvDocument *document, const char *name)
{
  const RvField *field = rv_class_find_field (document->klass, name);

  return field != NULL ? g_strdup (rv_value_display (rv_document_get (document, field))) : NULL;
}

RvSummary *
rv_transaction_summarize (const RvTransaction *self)
{
  const RvDocument *document = self->documents->pdata[0];
  RvSummary *summary = g_new0 (RvSummary, 1);

  summary->title = summarize_field (document, document->klass->summary[RV_SUMMARY_TITLE]);
  summary->reference = summarize_field (document, document->klass->summary[RV_SUMMARY_REFERENCE]);
  summary->amount = summarize_field (document, document->klass->summary[RV_SUMMARY_AMOUNT]);
  summary->currency = summarize_field (document, document->klass->summary[RV_SUMMARY_CURRENCY]);
  summary->due = summarize_field (document, document->klass->summary[RV_SUMMARY_DUE]);
  summary->file = g_strdup (document->file_name);
  summary->n_open_issues = self->issues->len;
  if (summary->title == NULL)
    summary->title = g_strdup (document->file_name);
  return summary;
}

/* The public form, for showing and exporting. */
JsonObject *
rv_transaction_to_json (const RvTransaction *self)
{
  JsonObject *object = json_object_new ();
  JsonArray *documents;

  json_object_set_int_member (object, "id", self->id);
  json_object_set_string_member (object, "state", rv_state_to_string (self->state));
  json_object_set_string_member (object, "step", self->step->id);
  rv_json_put_string (object, "reason", rv_message_get_text (self->reason));

  documents = rv_json_add_array (object, "documents");
  for (guint i = 0; i < self->documents->len; i++)
    json_array_add_object_element (documents,
                                   rv_document_to_public_json (self->documents->pdata[i]));
  json_object_set_array_member (object, "issues", rv_issues_to_json (self->issues));
  return object;
}
