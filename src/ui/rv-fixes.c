/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-fixes.h"

#include "core/rv-json.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-missed-row.h"
#include "ui/rv-spelling.h"

#include <glib/gi18n.h>

/* Trying a candidate runs every rule, so the cells of a long table are left to their own issues. */
#define MAX_SLOTS_TRIED 8
#define N_CANDIDATES 4

static void
fix_free (gpointer data)
{
  RvFix *fix = data;

  rv_change_clear (&fix->change);
  g_free (fix->title);
  g_free (fix->detail);
  g_free (fix);
}

/* Takes @title and @detail. */
static RvFix *
add_fix (GPtrArray *fixes, const RvChange *change, char *title, char *detail, RvPlace place)
{
  RvFix *fix = g_new0 (RvFix, 1);

  rv_change_copy (&fix->change, change);
  fix->title = title;
  fix->detail = detail;
  fix->place = place;
  g_ptr_array_add (fixes, fix);
  return fix;
}

static char *
describe_candidate (const RvCandidate *candidate)
{
  GString *text = g_string_new (NULL);
  int page = candidate->proof.place.page;

  if (candidate->proof.label != NULL)
    g_string_printf (text, _ ("By “%s” on page %d"), candidate->proof.label, page);
  else if (candidate->in_place)
    g_string_printf (text, _ ("On page %d"), page);
  else
    g_string_printf (text, _ ("Elsewhere on page %d"), page);

  for (guint i = 0; i < candidate->mends->len; i++)
    {
      g_string_append (text, " · ");
      /* Translators: a fix makes the rule with this title pass */
      g_string_append_printf (text, _ ("Mends “%s”"), (const char *) candidate->mends->pdata[i]);
    }
  for (guint i = 0; i < candidate->breaks->len; i++)
    {
      g_string_append (text, " · ");
      /* Translators: a fix makes the rule with this title fail */
      g_string_append_printf (text, _ ("Breaks “%s”"), (const char *) candidate->breaks->pdata[i]);
    }
  return g_string_free (text, FALSE);
}

/* Of the values on the page, most are no answer to an issue. Another spelling of a name that stands
 * in its place would only hide a duplicate. */
static gboolean
is_promising (const RvCandidate *candidate, const RvSlot *slot, const RvIssue *issue)
{
  gboolean mends = candidate->mends->len > candidate->breaks->len;
  gboolean is_labelled = candidate->in_place && candidate->proof.label != NULL;

  if (issue->cause != RV_CAUSE_RULE)
    return mends || candidate->is_respelling || candidate->in_place || slot->value->value == NULL;
  if (slot->value->proof.anchored)
    return mends && is_labelled && !issue->person_only;
  return is_labelled || (mends && (candidate->is_respelling || candidate->in_place));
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
               g_strdup_printf (C_ ("fix", "Set %s to %s"), slot->field->title,
                                rv_kind_get_title (kinds[i])),
               g_strdup (kinds[i] == RV_KIND_CREDIT_NOTE
                             ? _ ("Will be exported with negative amounts")
                             : _ ("Will be exported with the amounts as printed")),
               slot->value->proof.place);
}

static void
add_shown_values (GPtrArray *fixes, RvReview *review, const RvSlot *slot, const RvIssue *issue)
{
  g_autoptr (GPtrArray) candidates = rv_candidates_list (
      rv_review_get_assessor (review), slot, issue != NULL ? N_CANDIDATES : RV_MAX_FIXES);
  g_autofree char *name = rv_slot_name (slot);
  g_autofree char *title = rv_slot_title (slot);

  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];
      RvChange change = { RV_CHANGE_SET, slot->document->number, name, candidate->value };
      g_autofree char *value = rv_spell (slot->field->type, candidate->value);
      RvFix *fix;

      if (g_strcmp0 (candidate->value, slot->value->value) == 0 ||
          (issue != NULL && !is_promising (candidate, slot, issue)))
        continue;

      /* Translators: a field and a value */
      fix = add_fix (fixes, &change, g_strdup_printf (C_ ("fix", "Set %s to %s"), title, value),
                     describe_candidate (candidate), candidate->proof.place);
      fix->merit = candidate->in_place;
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
        g_strdup (_ ("Add the row as it is printed")),
        g_strdup_printf (_ ("On page %d"), issue->place.page), issue->place)
        ->merit = 2;
}

static void
add_extra_row (GPtrArray *fixes, const RvSlot *slot)
{
  int number = rv_document_row_number (slot->document, slot->row);

  add_fix (fixes,
           &(RvChange){ RV_CHANGE_DELETE_ROW, slot->document->number,
                        .table = slot->row->table->name, .row = number },
           g_strdup_printf (_ ("Delete row %d"), number), rv_row_describe (slot->row),
           slot->value->proof.place)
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

/* A sum fails for a row's sake, so the row's fix is offered with the sum's issue too. */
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
