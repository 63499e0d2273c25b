/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-open-issues.h"

#include "core/rv-json.h"

static GArray *
list_witnesses (const RvSlot *slot, GArray *testimonies)
{
  GArray *witnesses;

  if (testimonies == NULL ||
      (slot->row != NULL && testimonies->len == (guint) slot->value->proof.anchored &&
       (testimonies->len == 0 ||
        g_str_equal (g_array_index (testimonies, RvTestimony, 0).kind, "label"))))
    return NULL;

  witnesses = g_array_sized_new (FALSE, FALSE, sizeof (RvWitnessRecord), testimonies->len);
  for (guint i = 0; i < testimonies->len; i++)
    {
      const RvTestimony *testimony = &g_array_index (testimonies, RvTestimony, i);
      RvWitnessRecord record = { g_intern_static_string (testimony->kind),
                                 testimony->stance == RV_STANCE_AGAINST, testimony->place };

      g_array_append_val (witnesses, record);
    }
  return witnesses;
}

static void
write_proofs (RvDocument *document, const RvAssessment *assessment)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      RvValue *value = slot->value;
      const RvValueAssessment *found = rv_assessment_get (assessment, value);

      rv_placement_to_proof (&found->placement, &value->proof);
      if (found->testimonies != NULL)
        value->proof.anchored = found->is_borne_out && found->placement.span != NULL;
      g_clear_pointer (&value->witnesses, g_array_unref);
      value->witnesses = list_witnesses (slot, found->testimonies);
      value->unproven = found->unproven;
    }
}

/* What only a person can settle outlasts an agent's edits. */
static void
carry_over (GPtrArray *old, GPtrArray *issues, RvSource changer)
{
  for (guint i = old->len; i-- > 0;)
    {
      RvIssue *issue = old->pdata[i];
      RvIssue *raised = rv_issues_find (issues, issue->id);

      issue->outlasts |= issue->person_only && changer == RV_SOURCE_AGENT;
      if (raised != NULL)
        raised->outlasts = issue->outlasts;
      else if (issue->outlasts)
        g_ptr_array_add (issues, g_ptr_array_steal_index (old, i));
    }
}

static void
drop_settled (GPtrArray *issues, JsonObject *settled)
{
  for (guint i = issues->len; i-- > 0;)
    {
      const RvIssue *issue = issues->pdata[i];

      if (g_strcmp0 (rv_json_string (settled, issue->id), issue->figures->str) == 0)
        g_ptr_array_remove_index (issues, i);
    }
}

/* Issues are ordered by document, with those of the whole transaction last, and then by gravity. */
static int
compare_issues (gconstpointer a, gconstpointer b)
{
  const RvIssue *left = *(RvIssue *const *) a;
  const RvIssue *right = *(RvIssue *const *) b;

  if (left->document != right->document)
    return left->document == 0 || (right->document != 0 && left->document > right->document) ? 1
                                                                                             : -1;
  return (int) left->kind - (int) right->kind;
}

void
rv_open_issues_renew (RvTransaction *transaction, RvAssessment *assessment, RvSource changer)
{
  GPtrArray *issues = g_steal_pointer (&assessment->issues);

  for (guint i = 0; i < transaction->documents->len; i++)
    write_proofs (transaction->documents->pdata[i], assessment);

  carry_over (transaction->issues, issues, changer);
  drop_settled (issues, transaction->settled);
  g_ptr_array_sort (issues, compare_issues);

  g_ptr_array_unref (transaction->issues);
  g_ptr_array_unref (transaction->unchecked);
  transaction->issues = issues;
  transaction->unchecked = g_steal_pointer (&assessment->unchecked);
}
