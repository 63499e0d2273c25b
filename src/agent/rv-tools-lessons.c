/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-tool-handlers.h"

#include <glib/gi18n.h>

#include "agent/rv-lesson-digest.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-mention.h"
#include "core/rv-text.h"
#include "evidence/rv-readings.h"
#include "store/rv-lessons.h"

static const char *
get_step (RvToolContext *context)
{
  return rv_review_get_transaction (context->review)->step->id;
}

static gboolean
is_identifying (const RvField *field)
{
  return field->type == RV_TYPE_AMOUNT || field->type == RV_TYPE_DATE ||
         field->type == RV_TYPE_IBAN || rv_field_is_identifier (field);
}

/* Whether @text names the slot's value: the present one, the extracted one, or the one that the
 * page has in that place. */
static gboolean
names_slot (const char *text, const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *other = NULL;
  g_autofree char *original =
      rv_reading_of_text (comparison->evidence, slot->field, slot->value->original, &other);

  for (guint i = 0; i < anchored->len; i++)
    {
      g_autofree char *printed = rv_span_read (anchored->pdata[i], slot->field, FALSE);

      if (rv_text_identifies (text, slot->field->type, printed))
        return TRUE;
    }
  return rv_text_identifies (text, slot->field->type, rv_value_display (slot->value)) ||
         rv_text_identifies (text, slot->field->type, original);
}

static gboolean
check_is_pattern (RvToolContext *context, JsonObject *arguments, GError **error)
{
  GPtrArray *documents = rv_review_get_transaction (context->review)->documents;
  g_autoptr (GList) parts = json_object_get_values (arguments);
  g_autoptr (GString) text = g_string_new (NULL);

  for (GList *l = parts; l != NULL; l = l->next)
    g_string_append_printf (text, "%.40000s ; ", json_node_get_string (l->data));
  if (!rv_review_read_pages (context->review, error))
    return FALSE;

  for (guint i = 0; i < documents->len; i++)
    {
      g_autoptr (GArray) slots = rv_document_list_slots (documents->pdata[i]);
      g_autofree char *valid = g_utf8_make_valid (text->str, -1);

      for (guint j = 0; j < slots->len; j++)
        {
          const RvSlot *slot = &g_array_index (slots, RvSlot, j);

          if (is_identifying (slot->field) &&
              names_slot (valid, rv_review_compare (context->review, slot->document), slot))
            return rv_fail (
                error, RV_ERROR_REFUSED,
                _ ("A lesson describes a pattern, but this holds the transaction’s “%s”. Leave out its amounts, dates and numbers."),
                slot->field->title);
        }
    }
  return TRUE;
}

gboolean
rv_tool_read_lesson (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                     GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (context->review);
  const char *name = rv_json_string (arguments, "name");
  g_autoptr (JsonObject) lesson =
      rv_lessons_get (context->project, get_step (context), name, error);

  if (lesson == NULL || (context->role != RV_TOOL_ROLE_REVIEWER &&
                         !rv_lessons_count (context->project, get_step (context), name, "used",
                                            transaction->id, transaction->visit, error)))
    return FALSE;

  result->answer = rv_lesson_describe (lesson);
  result->sentence = g_strdup_printf (_ ("Read the lesson “%s”"), name);
  return TRUE;
}

static gboolean
save_lesson (RvToolContext *context, const char *name, JsonObject *arguments, RvToolResult *result,
             GError **error)
{
  RvLessonEditor editor = { context->actor, rv_review_get_transaction (context->review) };

  if (!check_is_pattern (context, arguments, error) ||
      !rv_lessons_write (context->project, get_step (context), name, arguments, &editor, error))
    return FALSE;

  result->answer = g_strdup ("Saved.");
  result->sentence = *name != '\0' ? g_strdup_printf (_ ("Wrote the lesson “%s”"), name)
                                   : g_strdup (_ ("Rewrote the overview of the lessons"));
  return TRUE;
}

gboolean
rv_tool_write_lesson (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  if (rv_text_is_blank (rv_json_string (arguments, "name")))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” is empty."), _ ("Name"));
  return save_lesson (context, rv_json_string (arguments, "name"), arguments, result, error);
}

gboolean
rv_tool_write_overview (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                        GError **error)
{
  return save_lesson (context, RV_LESSON_OVERVIEW, arguments, result, error);
}

gboolean
rv_tool_delete_lesson (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                       GError **error)
{
  const char *name = rv_json_string (arguments, "name");
  RvLessonEditor editor = { context->actor, rv_review_get_transaction (context->review) };

  if (!rv_lessons_delete (context->project, get_step (context), name, &editor, error))
    return FALSE;

  result->answer = g_strdup ("Deleted.");
  result->sentence = g_strdup_printf (_ ("Deleted the lesson “%s”"), name);
  return TRUE;
}
