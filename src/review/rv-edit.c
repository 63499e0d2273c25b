/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-edit-private.h"

#include <glib/gi18n.h>

#include "core/rv-comment-language.h"
#include "core/rv-error.h"
#include "core/rv-reclass.h"

void
rv_edit_describe (const RvEdit *edit, const char *operation, RvMessage *sentence)
{
  json_object_set_string_member (edit->record, "operation", operation);
  rv_message_write (sentence, edit->record, "sentence");
  rv_message_unref (sentence);
}

gboolean
rv_edit_is_by_agent (const RvEdit *edit)
{
  return edit->actor->source == RV_SOURCE_AGENT;
}

/* Another class may have no place for them. */
static gboolean
check_no_person_settled (RvDocument *document, GError **error)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    if (g_array_index (slots, RvSlot, i).value->source == RV_SOURCE_PERSON)
      return rv_fail (error, RV_ERROR_REFUSED, _ ("A person has settled “%s”."),
                      g_array_index (slots, RvSlot, i).field->title);
  return TRUE;
}

/* However often agents change it, their class is judged against the one that they found. */
static void
note_class_before_agent (const RvEdit *edit, RvDocument *document, const RvClass *klass)
{
  if (!rv_edit_is_by_agent (edit) || g_strcmp0 (document->class_before_agent, klass->name) == 0)
    g_clear_pointer (&document->class_before_agent, g_free);
  else if (document->class_before_agent == NULL)
    document->class_before_agent = g_strdup (document->klass->name);
}

static gboolean
change_class (const RvEdit *edit, GError **error)
{
  RvDocument *document = edit->comparison->document;
  const RvConfig *config = rv_review_get_transaction (edit->review)->config;
  const RvClass *klass = rv_config_find_class (config, edit->change->text);

  if (klass == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no class “%s”."), edit->change->text);
  if (klass == document->klass)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The document has that class already."));
  if (rv_edit_is_by_agent (edit) && !check_no_person_settled (document, error))
    return FALSE;

  rv_edit_describe (edit, "class",
                    rv_message_new (RV_MESSAGE_CLASS_CHANGED, RV_ARG_TEXT (document->file_name),
                                    RV_ARG_TEXT (document->klass->title),
                                    RV_ARG_TEXT (klass->title)));
  json_object_set_string_member (edit->record, "field", "class");
  json_object_set_string_member (edit->record, "title", rv_comment_gettext (config, "Class"));
  json_object_set_string_member (edit->record, "old", document->klass->title);
  json_object_set_string_member (edit->record, "new", klass->title);
  note_class_before_agent (edit, document, klass);
  rv_reclass (document, klass);
  return TRUE;
}

static gboolean
settle (const RvEdit *edit, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (edit->review);
  const RvIssue *issue = rv_issues_find (transaction->issues, edit->change->issue);

  if (rv_edit_is_by_agent (edit))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("Only a person can settle an issue with a reason."));
  if (issue == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no open issue “%s”."),
                    edit->change->issue);
  if (rv_text_is_blank (edit->change->reason))
    return rv_fail (error, RV_ERROR_INVALID, _ ("Settling an issue needs a reason."));

  json_object_set_string_member (transaction->settled, issue->id, issue->figures->str);
  rv_edit_describe (edit, "settle",
                    rv_message_new (RV_MESSAGE_ISSUE_SETTLED, RV_ARG_MESSAGE (issue->message)));
  return TRUE;
}

gboolean
rv_edit_apply (RvReview *review, const RvActor *actor, const RvChange *change, JsonObject *record,
               RvSlot *slot, GError **error)
{
  RvDocument *document =
      rv_transaction_get_document (rv_review_get_transaction (review),
                                   change->kind == RV_CHANGE_SETTLE ? 1 : change->document, error);
  RvEdit edit = { review, document != NULL ? rv_review_compare (review, document) : NULL, actor,
                  change, record };
  const RvTable *table;

  if (document == NULL)
    return FALSE;
  if (change->kind == RV_CHANGE_SETTLE)
    return settle (&edit, error);

  json_object_set_int_member (record, "document", document->number);
  if (change->kind == RV_CHANGE_PICK)
    return rv_edit_pick (&edit, slot, error);
  if (change->kind == RV_CHANGE_CLASS)
    return change_class (&edit, error);
  if (change->kind == RV_CHANGE_PASTE || change->kind == RV_CHANGE_SPLIT_ROW ||
      change->kind == RV_CHANGE_MERGE_ROWS)
    return rv_edit_grid (&edit, error);
  if (change->kind != RV_CHANGE_INSERT_ROW && change->kind != RV_CHANGE_DELETE_ROW)
    return rv_edit_value (&edit, slot, error);

  table = rv_class_find_table (document->klass, change->table);
  if (table == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no table “%s”."), change->table);
  return change->kind == RV_CHANGE_INSERT_ROW ? rv_edit_insert_row (&edit, table, slot, error)
                                              : rv_edit_delete_row (&edit, table, error);
}
