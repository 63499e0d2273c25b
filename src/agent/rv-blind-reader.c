/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-blind-reader.h"

#include <glib/gi18n.h>

#include "agent/rv-blind-question.h"
#include "agent/rv-brief.h"
#include "agent/rv-conversation.h"
#include "agent/rv-doubted-fields.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evidence/rv-blind-answer.h"
#include "extract/rv-confidence.h"
#include "review/rv-route.h"
#include "store/rv-transactions.h"
#include "store/rv-visits.h"

#define MAX_QUOTED 80

struct _RvBlindReader
{
  RvReview *review;
  const RvModel *agent;
  const RvModel *model;
  gint64 visit;
  int document;      /* the last one that was looked at */
  GPtrArray *fields; /* the names of those in doubt there; NULL if none is left */
};

static RvDocument *
get_document (const RvBlindReader *self)
{
  return rv_transaction_get_document (rv_review_get_transaction (self->review), self->document,
                                      NULL);
}

static gboolean
reads_from_pictures (const RvBlindReader *self)
{
  return self->model->reads_images &&
         rv_evidence_has_ocr (rv_review_compare (self->review, get_document (self))->evidence);
}

static void
describe_answer (GString *sentence, const RvField *field, const char *text, const char *value)
{
  g_autofree char *tidy = rv_text_tidy (text != NULL ? text : "");
  g_autofree char *quoted = rv_text_shorten (tidy, MAX_QUOTED);

  if (sentence->len > 0)
    g_string_append_c (sentence, ' ');
  if (*quoted == '\0')
    g_string_append_printf (sentence, _ ("Found nothing for %s."), field->title);
  else if (value == NULL)
    /* Translators: a value, and a field */
    g_string_append_printf (sentence, _ ("Gave “%s” for %s, which the pages do not clearly show."),
                            quoted, field->title);
  else
    /* Translators: a value, and a field */
    g_string_append_printf (sentence, _ ("Read “%s” for %s."), quoted, field->title);
}

/* The confidence of a value that Extract found is only what its witnesses said at the time. */
static void
renew_confidences (const RvBlindReader *self, RvDocument *document)
{
  RvEvidence *evidence = rv_review_compare (self->review, document)->evidence;

  for (guint i = 0; document->extracted != NULL && i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);
      g_autofree char *answer = rv_blind_answer_get (evidence, &slot);

      if (rv_blind_answer_compare (slot.field, answer, slot.value->value) == RV_AGREEMENT_SAME)
        slot.value->confidence =
            rv_confidence_weigh_slot (rv_review_get_assessor (self->review), &slot);
    }
}

gboolean
rv_tool_submit_reading (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                        GError **error)
{
  const RvBlindReader *self = context->blind_reader;
  RvDocument *document = get_document (self);
  RvEvidence *evidence = rv_review_compare (self->review, document)->evidence;
  RvBlindReading *reading =
      rv_blind_reading_new (document->klass->name, self->model->name, self->model->id);
  g_autoptr (GString) sentence = g_string_new (NULL);
  RvSlot slot;

  reading->from_pictures = reads_from_pictures (self);
  if (!rv_model_has_id (self->agent, self->model->id))
    reading->other_agent = g_strdup (rv_review_get_transaction (self->review)->step->title);
  for (guint i = 0; i < self->fields->len; i++)
    if (rv_document_get_slot (document, self->fields->pdata[i], &slot))
      {
        g_autofree char *text = rv_json_node_text (
            rv_json_member (rv_json_object (arguments, "values"), slot.field->name));
        g_autofree char *value = rv_blind_answer_read (evidence, slot.field, text);

        describe_answer (sentence, slot.field, text, value);
        if (value != NULL)
          rv_blind_reading_add (reading, slot.field->name, text);
      }

  g_clear_pointer (&document->blind_reading, rv_blind_reading_free);
  document->blind_reading = reading;
  renew_confidences (self, document);
  if (!rv_review_renew (self->review, error))
    return FALSE;

  result->answer = g_strdup ("Recorded.");
  result->sentence = g_strdup (sentence->str);
  return TRUE;
}

/* Moves on to the next document that has not been read and has fields in doubt. */
static gboolean
find_next (RvBlindReader *self)
{
  g_clear_pointer (&self->fields, g_ptr_array_unref);
  for (self->document++; get_document (self) != NULL; self->document++)
    if (get_document (self)->blind_reading == NULL)
      {
        g_autoptr (GPtrArray) fields =
            rv_doubted_fields_list (self->review, get_document (self), self->model);

        if (fields->len == 0)
          continue;

        /* The fields themselves do not outlast a reload of the transaction. */
        self->fields = g_ptr_array_new_with_free_func (g_free);
        for (guint i = 0; i < fields->len; i++)
          g_ptr_array_add (self->fields, g_strdup (((RvField *) fields->pdata[i])->name));
        return TRUE;
      }
  return FALSE;
}

static GBytes *
draw_page (int page, gpointer user_data)
{
  const RvBlindReader *self = user_data;

  return rv_brief_draw_page (self->review, get_document (self), page, NULL);
}

/* Each document is asked for once, whatever comes of it. */
static RvQuestion *
ask_next (const RvConversation *conversation, GError **error)
{
  RvBlindReader *self = conversation->context->blind_reader;
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  RvBlindSubject subject = { .fields = fields, .draw_page = draw_page, .user_data = self };
  RvDocument *document;

  if (!rv_review_read_pages (self->review, error))
    return NULL;

  conversation->context->decided = !find_next (self);
  if (conversation->context->decided)
    return NULL;

  document = get_document (self);
  for (guint i = 0; i < self->fields->len; i++)
    g_ptr_array_add (fields,
                     (gpointer) rv_class_find_field (document->klass, self->fields->pdata[i]));
  subject.evidence = rv_review_compare (self->review, document)->evidence;
  subject.from_pictures = reads_from_pictures (self);
  return rv_blind_question_new (&subject, self->model);
}

static RvBatch *
begin (const RvBlindReader *self, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (self->review, error);

  return batch != NULL && rv_review_check_visit (self->review, self->visit, error)
             ? g_steal_pointer (&batch)
             : NULL;
}

static RvRun *
begin_run (const RvBlindReader *self, GError **error)
{
  g_autoptr (RvBatch) batch = begin (self, error);
  g_autoptr (RvRun) run =
      batch != NULL ? rv_runs_begin_blind_reading (rv_review_get_project (self->review),
                                                   rv_review_get_transaction (self->review),
                                                   self->model->name, error)
                    : NULL;

  return run != NULL && rv_batch_commit (batch, error) ? g_steal_pointer (&run) : NULL;
}

/* @failure is nullable. */
static gboolean
end_run (const RvBlindReader *self, const char *failure, GError **error)
{
  g_autoptr (RvBatch) batch = begin (self, error);

  return batch != NULL &&
         rv_runs_end (rv_review_get_project (self->review), self->visit,
                      failure != NULL ? "failed" : "read",
                      failure != NULL ? failure : _ ("Read blind"), error) &&
         rv_batch_commit (batch, error);
}

static gboolean
note_absence (const RvBlindReader *self, const char *reason, GError **error)
{
  g_autoptr (RvBatch) batch = begin (self, error);

  return batch != NULL &&
         rv_route_note (self->review,
                        rv_message_new (RV_MESSAGE_NO_BLIND_READING, RV_ARG_TEXT (reason)),
                        error) &&
         rv_batch_commit (batch, error);
}

/* Whether the agent can go on without the reading. If not, the step pauses or ends. */
static gboolean
is_fault_of_model (const GError *cause)
{
  if (cause->domain == RV_LLM_ERROR)
    return cause->code != RV_LLM_ERROR_UNREACHABLE && cause->code != RV_LLM_ERROR_NO_CREDIT;
  return g_error_matches (cause, RV_ERROR, RV_ERROR_REFUSED);
}

static gboolean
read_documents (RvBlindReader *self, const RvObserver *observer, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (RvRun) run = begin_run (self, error);
  RvToolContext context = { self->review, .role = RV_TOOL_ROLE_WITNESS, .blind_reader = self };
  RvConversation conversation =
      rv_conversation_for_step (rv_review_get_transaction (self->review)->step, &context);
  g_autoptr (GError) cause = NULL;

  if (run == NULL)
    return FALSE;

  conversation.model = self->model;
  conversation.purpose = "blind_reading";
  conversation.prompt = RV_BLIND_QUESTION_PROMPT;
  conversation.run = run;
  conversation.observer = observer;
  conversation.guide = ask_next;
  self->document = 0;
  if (rv_conversation_run (&conversation, cancellable, &cause) || is_fault_of_model (cause))
    return end_run (self, cause != NULL ? cause->message : NULL, error);

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* The model that read a document may become its agent later: at another step, or because the
 * default has changed during a pause. Returns whether it has. */
static gboolean
forget_other_agent (const RvBlindReader *self)
{
  GPtrArray *documents = rv_review_get_transaction (self->review)->documents;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < documents->len; i++)
    {
      RvBlindReading *reading = ((RvDocument *) documents->pdata[i])->blind_reading;

      if (reading == NULL || reading->other_agent == NULL ||
          !rv_model_has_id (self->agent, reading->model_id))
        continue;
      g_clear_pointer (&reading->other_agent, g_free);
      has_changed = TRUE;
    }
  return has_changed;
}

static gboolean
store_without_other_agent (const RvBlindReader *self, GError **error)
{
  g_autoptr (RvBatch) batch = begin (self, error);

  if (batch == NULL)
    return FALSE;

  forget_other_agent (self);
  return rv_transactions_save (rv_review_get_project (self->review),
                               rv_review_get_transaction (self->review), error) &&
         rv_batch_commit (batch, error);
}

/* Returns the model, or says in @absence why there is none. */
static RvModel *
find_witness (const RvStep *step, const RvModel *agent, char **absence)
{
  const char *name = rv_step_get_string (step, "blind_reading.model");
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvModel) model = name != NULL ? rv_models_find (name, &cause) : rv_model_copy (agent);

  if (cause != NULL)
    *absence = g_strdup (cause->message);
  else if (!rv_model_is_qualified (model, RV_DUTY_WITNESS))
    *absence = g_strdup_printf (_ ("The model “%s” is not qualified as a witness."), model->name);
  return *absence == NULL ? g_steal_pointer (&model) : NULL;
}

gboolean
rv_blind_reader_run (RvReview *review, const RvModel *agent, const RvObserver *observer,
                     GCancellable *cancellable, GError **error)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  RvBlindReader self = { review, agent, .visit = rv_review_get_transaction (review)->visit };
  RvOpenRun open_run = rv_visits_get_open_run (rv_review_get_project (review), self.visit);
  gboolean is_due =
      rv_step_get_boolean (step, "blind_reading.enabled") && open_run != RV_OPEN_RUN_MODEL;
  g_autofree char *absence = NULL;
  g_autoptr (RvModel) model = find_witness (step, agent, &absence);
  gboolean done;

  if (!rv_review_read_pages (review, error) ||
      (forget_other_agent (&self) && !store_without_other_agent (&self, error)))
    return FALSE;

  self.model = model != NULL ? model : agent;
  is_due = is_due && find_next (&self);
  if (is_due && model != NULL)
    done = read_documents (&self, observer, cancellable, error);
  else if (open_run == RV_OPEN_RUN_BLIND_READING)
    done = end_run (&self, absence, error);
  else
    done = !is_due || note_absence (&self, absence, error);

  g_clear_pointer (&self.fields, g_ptr_array_unref);
  return done;
}
