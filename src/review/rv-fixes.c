/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-fixes.h"

#include "evidence/rv-blind-answer.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-missed-row.h"

/* Trying a candidate runs every rule, so the cells of a long table are left to their own issues. */
#define MAX_SLOTS_TRIED 8
#define N_CANDIDATES 4

static void
fix_free (gpointer data)
{
  RvFix *fix = data;

  rv_change_clear (&fix->change);
  rv_message_unref (fix->title);
  rv_message_unref (fix->detail);
  g_free (fix);
}

/* Takes @title and @detail. */
static RvFix *
add_fix (GPtrArray *fixes, const RvChange *change, RvMessage *title, RvMessage *detail,
         RvPlace place)
{
  RvFix *fix = g_new0 (RvFix, 1);

  rv_change_copy (&fix->change, change);
  fix->title = title;
  fix->detail = detail;
  fix->place = place;
  g_ptr_array_add (fixes, fix);
  return fix;
}

static RvMessage *
describe_place (const RvCandidate *candidate)
{
  RvArgument page = RV_ARG_INTEGER (candidate->proof.place.page);

  if (candidate->proof.label != NULL)
    return rv_message_new (RV_MESSAGE_FIX_BY_LABEL, RV_ARG_TEXT (candidate->proof.label), page);
  return rv_message_new (
      candidate->is_borne_out ? RV_MESSAGE_FIX_ON_PAGE : RV_MESSAGE_FIX_ELSEWHERE, page);
}

static RvMessage *
describe_candidate (const RvCandidate *candidate)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_message_unref);

  g_ptr_array_add (parts, describe_place (candidate));
  for (guint i = 0; i < candidate->mends->len; i++)
    g_ptr_array_add (
        parts, rv_message_new (RV_MESSAGE_FIX_MENDS, RV_ARG_TEXT (candidate->mends->pdata[i])));
  for (guint i = 0; i < candidate->breaks->len; i++)
    g_ptr_array_add (
        parts, rv_message_new (RV_MESSAGE_FIX_BREAKS, RV_ARG_TEXT (candidate->breaks->pdata[i])));
  return rv_message_new_list (" · ", parts);
}

/* Most values on the page do nothing for an issue. What only a person can settle, such as a
 * duplicate, gets no fix that replaces a value in its place: another spelling would only hide it.
 */
static gboolean
is_promising (const RvCandidate *candidate, const RvSlot *slot, const RvIssue *issue)
{
  gboolean mends = candidate->mends->len > candidate->breaks->len;
  gboolean is_labelled = candidate->is_borne_out && candidate->proof.label != NULL;

  if (issue->cause != RV_CAUSE_RULE)
    return mends || candidate->is_respelling || candidate->is_borne_out ||
           slot->value->value == NULL;
  if (slot->value->proof.anchored)
    return mends && is_labelled && !issue->person_only;
  return is_labelled || (mends && (candidate->is_respelling || candidate->is_borne_out));
}

/* The likeliest first, since there are more kinds than keys. The others can be typed. */
static void
add_kinds (GPtrArray *fixes, const RvSlot *slot, guint limit)
{
  static const RvKind kinds[] = { RV_KIND_INVOICE,     RV_KIND_CREDIT_NOTE,
                                  RV_KIND_CORRECTION,  RV_KIND_ADVANCE,
                                  RV_KIND_SELF_BILLED, RV_KIND_PRO_FORMA,
                                  RV_KIND_REMINDER,    RV_KIND_QUOTE,
                                  RV_KIND_STATEMENT,   RV_KIND_ORDER_CONFIRMATION };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds) && i < limit && fixes->len < RV_MAX_FIXES; i++)
    if (kinds[i] != rv_document_get_kind (slot->document))
      add_fix (fixes,
               &(RvChange){ RV_CHANGE_SET, slot->document->number, slot->field->name,
                            rv_kind_to_string (kinds[i]) },
               rv_message_new (RV_MESSAGE_FIX_SET, RV_ARG_TEXT (slot->field->title),
                               RV_ARG_KIND (kinds[i])),
               rv_message_new (kinds[i] == RV_KIND_CREDIT_NOTE ? RV_MESSAGE_FIX_EXPORTS_NEGATIVE
                                                               : RV_MESSAGE_FIX_EXPORTS_AS_PRINTED),
               slot->value->proof.place);
}

/* Returns the value that it offers, or NULL. */
static char *
add_blind_answer (GPtrArray *fixes, RvReview *review, const RvSlot *slot)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  g_autofree char *answer = rv_blind_answer_get (comparison->evidence, slot);
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);
  RvPlacement placement;
  RvPlace place;

  if (answer == NULL ||
      rv_blind_answer_compare (slot->field, answer, slot->value->value) == RV_AGREEMENT_SAME)
    return NULL;

  placement = rv_placement_find (comparison, slot, answer);
  place = rv_placement_get_place (&placement);
  add_fix (fixes, &(RvChange){ RV_CHANGE_SET, slot->document->number, slot->field->name, answer },
           rv_message_new (RV_MESSAGE_FIX_SET, RV_ARG_MESSAGE (title),
                           RV_ARG_VALUE (slot->field->type, answer)),
           rv_message_new (RV_MESSAGE_FIX_READ_BLIND, RV_ARG_INTEGER (place.page)), place)
      ->merit = 3;
  return g_steal_pointer (&answer);
}

static void
add_shown_values (GPtrArray *fixes, RvReview *review, const RvSlot *slot, const RvIssue *issue)
{
  g_autoptr (GPtrArray) candidates = rv_candidates_list (
      rv_review_get_assessor (review), slot, issue != NULL ? N_CANDIDATES : RV_MAX_FIXES);
  g_autofree char *name = rv_slot_name (slot);
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);
  g_autofree char *read_blind = issue == NULL || issue->cause != RV_CAUSE_RULE
                                    ? add_blind_answer (fixes, review, slot)
                                    : NULL;

  for (guint i = 0; i < candidates->len && (issue != NULL || fixes->len < RV_MAX_FIXES); i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];
      RvChange change = { RV_CHANGE_SET, slot->document->number, name, candidate->value };
      RvFix *fix;

      if (g_strcmp0 (candidate->value, slot->value->value) == 0 ||
          g_strcmp0 (candidate->value, read_blind) == 0 ||
          (issue != NULL && !is_promising (candidate, slot, issue)))
        continue;

      fix = add_fix (fixes, &change,
                     rv_message_new (RV_MESSAGE_FIX_SET, RV_ARG_MESSAGE (title),
                                     RV_ARG_VALUE (slot->field->type, candidate->value)),
                     describe_candidate (candidate), candidate->proof.place);
      fix->merit = candidate->is_borne_out;
    }
}

/* @issue is nullable. */
static void
add_candidates (GPtrArray *fixes, RvReview *review, const RvSlot *slot, const RvIssue *issue)
{
  if (slot->field->type != RV_TYPE_KIND)
    add_shown_values (fixes, review, slot, issue);
  /* To call a quote an invoice mends nothing, so that is no fix for its issue. */
  else if (issue == NULL)
    add_kinds (fixes, slot, G_MAXUINT);
  else if (issue->cause == RV_CAUSE_KIND &&
           rv_kind_is_booked (rv_document_get_kind (slot->document)))
    add_kinds (fixes, slot, 2);
}

static void
add_missing_row (GPtrArray *fixes, RvReview *review, const RvIssue *issue)
{
  const RvTable *table = NULL;
  g_autoptr (JsonObject) cells =
      rv_missed_row_read (rv_review_get_assessor (review), issue, &table, NULL);

  if (cells != NULL)
    add_fix (
        fixes,
        &(RvChange){ RV_CHANGE_INSERT_ROW, issue->document, .table = table->name, .cells = cells },
        rv_message_new (RV_MESSAGE_FIX_ADD_ROW),
        rv_message_new (RV_MESSAGE_FIX_ON_PAGE, RV_ARG_INTEGER (issue->place.page)), issue->place)
        ->merit = 2;
}

static void
add_extra_row (GPtrArray *fixes, const RvSlot *slot)
{
  int number = rv_document_row_number (slot->document, slot->row);

  add_fix (fixes,
           &(RvChange){ RV_CHANGE_DELETE_ROW, slot->document->number,
                        .table = slot->row->table->name, .row = number },
           rv_message_new (RV_MESSAGE_FIX_DELETE_ROW, RV_ARG_INTEGER (number)),
           rv_row_to_message (slot->row), slot->value->proof.place)
      ->merit = 2;
}

static GArray *
list_slots (RvTransaction *transaction, const RvIssue *issue)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));

  for (guint i = 0; i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvDocument *document = rv_transaction_get_document (transaction, field->document, NULL);
      RvSlot slot;

      if (document != NULL && rv_document_find_slot (document, field->name, &slot, NULL))
        g_array_append_val (slots, slot);
    }
  return slots;
}

/* A missing or extra row makes a sum fail, so its fix is offered with the sum's issue too. */
static void
add_row_fixes (GPtrArray *fixes, RvReview *review, const RvIssue *issue, gboolean is_sum)
{
  RvTransaction *transaction = rv_review_get_transaction (review);

  for (guint i = 0; i < transaction->issues->len && fixes->len < RV_MAX_FIXES; i++)
    {
      const RvIssue *other = transaction->issues->pdata[i];
      g_autoptr (GArray) slots = NULL;

      if (other != issue && (!is_sum || other->document != issue->document))
        continue;

      add_missing_row (fixes, review, other);
      slots = other->cause == RV_CAUSE_EXTRA_ROW ? list_slots (transaction, other) : NULL;
      if (slots != NULL && slots->len > 0)
        add_extra_row (fixes, &g_array_index (slots, RvSlot, 0));
    }
}

static int
compare_fixes (gconstpointer a, gconstpointer b)
{
  return (*(RvFix *const *) b)->merit - (*(RvFix *const *) a)->merit;
}

GPtrArray *
rv_fixes_for_issue (RvReview *review, const char *id)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  const RvIssue *issue = rv_issues_find (transaction->issues, id);
  GPtrArray *fixes = g_ptr_array_new_with_free_func (fix_free);
  g_autoptr (GArray) slots = issue != NULL ? list_slots (transaction, issue) : NULL;
  gboolean names_cells = FALSE;
  guint n_tried = 0;

  if (issue == NULL)
    return fixes;

  for (guint i = 0; i < slots->len && issue->cause != RV_CAUSE_EXTRA_ROW; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      names_cells |= slot->row != NULL;
      if (slot->row == NULL || slots->len == 1 ||
          (!slot->value->proof.anchored && n_tried++ < MAX_SLOTS_TRIED))
        add_candidates (fixes, review, slot, issue);
    }
  add_row_fixes (fixes, review, issue, names_cells && issue->cause == RV_CAUSE_RULE);

  g_ptr_array_sort (fixes, compare_fixes);
  g_ptr_array_set_size (fixes, (int) MIN (fixes->len, RV_MAX_FIXES));
  return fixes;
}

GPtrArray *
rv_fixes_for_value (RvReview *review, int document, const char *name)
{
  RvDocument *found =
      rv_transaction_get_document (rv_review_get_transaction (review), document, NULL);
  GPtrArray *fixes = g_ptr_array_new_with_free_func (fix_free);
  RvSlot slot;

  if (found != NULL && rv_document_find_slot (found, name, &slot, NULL))
    add_candidates (fixes, review, &slot, NULL);
  return fixes;
}
