/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-edit-private.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-catalog-match.h"
#include "evidence/rv-picking.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-readings.h"
#include "store/rv-lookups.h"

#define N_SUGGESTIONS 3
#define EXCERPT_LENGTH 30

static gboolean
refuse_unshown (const RvEdit *edit, const RvSlot *slot, const char *value, GError **error)
{
  g_autoptr (GPtrArray) candidates =
      rv_candidates_list (rv_review_get_assessor (edit->review), slot, N_SUGGESTIONS);
  g_autoptr (GString) nearest = g_string_new (NULL);

  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];

      g_string_append_printf (nearest, "%s%s", i > 0 ? "; " : "", candidate->value);
      if (candidate->proof.label != NULL)
        g_string_append_printf (nearest, " (%s)", candidate->proof.label);
    }

  if (candidates->len == 0)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The document does not show %s, nor any other candidate for “%s”."), value,
                    slot->field->title);
  return rv_fail (error, RV_ERROR_REFUSED,
                  _ ("The document does not show %s. The nearest candidates for “%s” are: %s."),
                  value, slot->field->title, nearest->str);
}

/* Texts match even if case or punctuation differ. So the page's spelling is stored for an
 * identifier, and for a text to which the agent added punctuation. */
static char *
choose_spelling (const RvField *field, const char *text, const RvSpan *span)
{
  gboolean is_identifier = rv_field_is_identifier (field);

  if (field->type != RV_TYPE_TEXT)
    return g_strdup (text);

  for (const char *p = text; *p != '\0' && !is_identifier; p = g_utf8_next_char (p))
    {
      gunichar c = rv_text_plain_char (g_utf8_get_char (p));

      if (!g_unichar_isalnum (c) && strchr (" .()", (int) MIN (c, 127)) == NULL &&
          g_utf8_strchr (span->words, -1, c) == NULL)
        return rv_text_tidy (span->words);
    }
  return rv_text_tidy (is_identifier ? span->words : text);
}

static gboolean
has_two_readings (RvType type, const char *text)
{
  g_autofree char *second = NULL;
  g_autofree char *first = rv_normalize (type, text, (RvConventions){ 0 }, &second);

  return second != NULL;
}

/* Whether @text is the slot's present value as the window shows it. The window uses the locale's
 * decimal mark, and writes a date in figures only if the locale has the day first, with dots. */
static gboolean
is_as_displayed (const RvSlot *slot, const char *text, const char *meant, RvConventions typist)
{
  if (g_strcmp0 (slot->value->value, meant) != 0)
    return FALSE;
  if (slot->field->type == RV_TYPE_DATE)
    return typist.date_order == RV_DATE_ORDER_DAY_FIRST && strchr (text, '.') != NULL;
  return strchr (text, typist.decimal_mark) != NULL;
}

/* A person's locale and the document may read @text differently. If the person's reading is to be
 * taken, this returns it in a spelling with no other reading, and otherwise NULL. It is taken
 * unless the document's reading is certain and the page does not show the person's. If the page
 * shows neither, @contested is set. */
static char *
respell (const RvEdit *edit, const RvSlot *slot, const char *text, gboolean *contested)
{
  RvConventions typist = edit->change->typist;
  RvType type = slot->field->type;
  g_autofree char *also_meant = NULL;
  g_autofree char *also_read = NULL;
  g_autofree char *meant = NULL;
  g_autofree char *read = NULL;
  const char *mark;

  if (type == RV_TYPE_DATE ? typist.date_order == RV_DATE_ORDER_UNKNOWN
                           : !rv_type_is_numeric (type) || typist.decimal_mark == '\0')
    return NULL;

  meant = rv_normalize (type, text, typist, &also_meant);
  read = rv_reading_of_text (edit->comparison->evidence, slot->field, text, &also_read);
  if (meant == NULL || also_meant != NULL || read == NULL)
    return NULL;
  if (also_read == NULL && g_str_equal (read, meant))
    return NULL;
  if (also_read == NULL && !is_as_displayed (slot, text, meant, typist) &&
      rv_placement_find (edit->comparison, slot, meant).span == NULL)
    {
      *contested = rv_placement_find (edit->comparison, slot, read).span == NULL &&
                   has_two_readings (type, text);
      return NULL;
    }

  mark = strchr (meant, '.');
  return g_strconcat (meant, mark != NULL && strlen (mark + 1) == 3 ? "0" : "", NULL);
}

static gboolean
refuse_misfit (const RvField *field, const char *text, GError **error)
{
  g_autoptr (RvMessage) misfit =
      rv_message_new_misfit (field->type, RV_ARG_TEXT (field->title), text);

  return rv_fail (error, RV_ERROR_REFUSED, "%s", rv_message_get_text (misfit));
}

/* Whether @value is in a row of the field's catalog that the agent has been shown. */
static gboolean
was_looked_up (const RvEdit *edit, const RvField *field, const char *value)
{
  g_autoptr (JsonArray) rows =
      field->origin.catalog != NULL
          ? rv_lookups_list (rv_review_get_project (edit->review),
                             rv_review_get_transaction (edit->review)->visit, field->origin.catalog,
                             NULL)
          : NULL;

  return rv_catalog_match_has_value (rows, field, value);
}

/* The text to store for @text, if the actor may put it in @slot. @value gets its canonical form. */
static char *
admit (const RvEdit *edit, const RvSlot *slot, const char *text, char **value, GError **error)
{
  g_autofree char *other = NULL;
  g_autofree char *respelled = NULL;
  gboolean contested = FALSE;
  RvPlacement placement;

  if (g_utf8_strlen (text, -1) > RV_VALUE_MAX_LENGTH)
    {
      g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("A value can have %d characters at most."),
                   RV_VALUE_MAX_LENGTH);
      return NULL;
    }

  /* A kind is stored by its name rather than its translated title. */
  if (slot->field->type == RV_TYPE_KIND)
    {
      *value = rv_reading_of_text (edit->comparison->evidence, slot->field, text, &other);
      if (*value == NULL)
        refuse_misfit (slot->field, text, error);
      return g_strdup (*value);
    }

  respelled = rv_edit_is_by_agent (edit) ? NULL : respell (edit, slot, text, &contested);
  if (respelled != NULL)
    text = respelled;

  *value = edit->change->kind == RV_CHANGE_CONFIRM
               ? rv_reading_of_slot (edit->comparison->evidence, slot, &other)
               : rv_reading_of_text (edit->comparison->evidence, slot->field, text, &other);
  if (*value == NULL || other != NULL || contested)
    {
      /* What a person typed is kept, and becomes an issue. */
      if (!rv_edit_is_by_agent (edit) && edit->change->kind != RV_CHANGE_CONFIRM)
        {
          rv_text_replace (value, NULL);
          return rv_text_tidy (text);
        }

      if (other != NULL)
        g_set_error (error, RV_ERROR, RV_ERROR_REFUSED, _ ("%s: “%s” can be read as %s or as %s."),
                     slot->field->title, text, *value, other);
      else
        refuse_misfit (slot->field, text, error);
      return NULL;
    }
  if (!rv_edit_is_by_agent (edit))
    return rv_text_tidy (text);

  placement = rv_placement_find (edit->comparison, slot, *value);
  if (placement.span != NULL)
    return choose_spelling (slot->field, text, placement.span);

  if (was_looked_up (edit, slot->field, *value))
    return rv_text_tidy (text);

  refuse_unshown (edit, slot, *value, error);
  return NULL;
}

static gboolean
rule_objects (const RvEdit *edit, const RvSlot *slot)
{
  GPtrArray *issues = rv_review_get_transaction (edit->review)->issues;
  g_autofree char *name = rv_slot_name (slot);

  for (guint i = 0; i < issues->len; i++)
    if (((RvIssue *) issues->pdata[i])->cause == RV_CAUSE_RULE &&
        rv_issue_names (issues->pdata[i], slot->document->number, name))
      return TRUE;
  return FALSE;
}

/* Keeps what the value was before any agent, and notes whether it needed changing. */
static void
remember_original (const RvEdit *edit, const RvSlot *slot, const char *value)
{
  RvValue *target = slot->value;
  g_autofree char *other = NULL;
  g_autofree char *original = NULL;
  gboolean first = target->source != RV_SOURCE_AGENT;

  if (first)
    rv_text_replace (&target->original, target->text);

  original = rv_reading_of_text (edit->comparison->evidence, slot->field, target->original, &other);
  target->confirmed = value != NULL && other == NULL && g_strcmp0 (original, value) == 0;

  if (target->confirmed || value == NULL || original == NULL || other != NULL ||
      !rv_placement_find (edit->comparison, slot, original).anchored)
    target->unprovoked = FALSE;
  else if (first || g_strcmp0 (target->value, original) == 0)
    /* A failing rule can justify another amount, but no rule tells which account or date is
     * meant. */
    target->unprovoked = !rv_type_is_numeric (slot->field->type) || !rule_objects (edit, slot);
  else
    target->unprovoked = TRUE;
}

/* Whether @text got no value because the person's locale disagrees with the document's reading. */
static gboolean
is_contested (const RvEdit *edit, const RvSlot *slot, const char *text, const char *value)
{
  g_autofree char *other = NULL;
  g_autofree char *read =
      value == NULL ? rv_reading_of_text (edit->comparison->evidence, slot->field, text, &other)
                    : NULL;

  return read != NULL && other == NULL;
}

static void
store (const RvEdit *edit, const RvSlot *slot, const char *text, const char *value)
{
  RvValue *target = slot->value;

  if (rv_edit_is_by_agent (edit))
    remember_original (edit, slot, value);
  else
    {
      target->confirmed = value != NULL && g_strcmp0 (target->value, value) == 0;
      target->unprovoked = FALSE;
      rv_text_replace (&target->original, NULL);
    }

  target->contested = is_contested (edit, slot, text, value);
  rv_text_replace (&target->text, text);
  rv_text_replace (&target->value, value);
  rv_text_replace (&target->author, edit->actor->name);
  rv_text_replace (&target->reason, rv_json_string (edit->record, "reason"));
  target->source = edit->actor->source;
  target->looked_up =
      rv_edit_is_by_agent (edit) && value != NULL && was_looked_up (edit, slot->field, value);
}

gboolean
rv_edit_put (const RvEdit *edit, const RvSlot *slot, const char *text, GError **error)
{
  g_autofree char *value = NULL;
  g_autofree char *admitted = NULL;

  if (!rv_text_is_blank (text))
    {
      admitted = admit (edit, slot, text, &value, error);
      if (admitted == NULL)
        return FALSE;
    }
  if (admitted != NULL || slot->value->text != NULL)
    store (edit, slot, admitted, value);
  return TRUE;
}

/* @old and @new are NULL when empty. */
static void
describe (const RvEdit *edit, const RvSlot *slot, const char *old, const char *new,
          gboolean confirms)
{
  g_autoptr (RvMessage) slot_title = rv_slot_title_message (slot);
  RvArgument title = RV_ARG_MESSAGE (slot_title);
  RvArgument before = RV_ARG_VALUE (slot->field->type, old);
  RvArgument after = RV_ARG_VALUE (slot->field->type, new);

  if (new == NULL)
    rv_edit_describe (edit, "clear", rv_message_new (RV_MESSAGE_VALUE_CLEARED, title, before));
  else if (confirms)
    rv_edit_describe (edit, "confirm", rv_message_new (RV_MESSAGE_VALUE_CONFIRMED, title, after));
  else if (old == NULL)
    rv_edit_describe (edit, "set", rv_message_new (RV_MESSAGE_VALUE_SET, title, after));
  else
    rv_edit_describe (edit, "set", rv_message_new (RV_MESSAGE_VALUE_CHANGED, title, before, after));
}

gboolean
rv_edit_value (const RvEdit *edit, RvSlot *slot, GError **error)
{
  const RvChange *change = edit->change;
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  g_autofree char *old = NULL;
  g_autofree char *value = NULL;
  g_autofree char *text = NULL;
  gboolean clears = change->kind == RV_CHANGE_CLEAR ||
                    (change->kind == RV_CHANGE_SET && rv_text_is_blank (change->text));

  if (!rv_document_find_slot (edit->comparison->document, change->field, slot, error))
    return FALSE;

  name = rv_slot_name (slot);
  title = rv_slot_title (slot);
  old = g_strdup (rv_value_display (slot->value));
  if (rv_edit_is_by_agent (edit) && slot->value->source == RV_SOURCE_PERSON)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("A person has settled “%s”."), title);
  if (slot->field->type == RV_TYPE_KIND && (clears || rv_edit_is_by_agent (edit)))
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("“%s” is read from the title. Only a person can choose another, and it cannot be empty."),
        title);
  if (old == NULL && (clears || change->kind == RV_CHANGE_CONFIRM))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” is empty."), title);

  if (!clears)
    {
      text = admit (edit, slot, change->kind == RV_CHANGE_SET ? change->text : slot->value->text,
                    &value, error);
      if (text == NULL)
        return FALSE;
      if (value != NULL && g_strcmp0 (slot->value->value, value) == 0)
        rv_text_replace (&text, slot->value->text);
      else if (value != NULL && slot->field->type == RV_TYPE_TEXT)
        rv_text_replace (&value, text);
    }

  describe (edit, slot, old, value != NULL ? value : text,
            value != NULL && g_strcmp0 (slot->value->value, value) == 0);
  store (edit, slot, text, value);
  json_object_set_string_member (edit->record, "field", name);
  json_object_set_string_member (edit->record, "title", title);
  json_object_set_string_member (edit->record, "type", rv_type_to_string (slot->field->type));
  rv_json_put_string (edit->record, "old", old);
  rv_json_put_string (edit->record, "new", rv_value_display (slot->value));
  return TRUE;
}

/* A stray click must not replace an amount with a word. */
gboolean
rv_edit_pick (const RvEdit *edit, RvSlot *slot, GError **error)
{
  RvChange change = *edit->change;
  RvEdit typing = *edit;
  g_autofree char *words = NULL;
  g_autofree char *excerpt = NULL;
  g_autofree char *value = NULL;
  g_autofree char *other = NULL;

  if (!rv_document_find_slot (edit->comparison->document, change.field, slot, error))
    return FALSE;

  words = rv_picking_read (edit->comparison->evidence, slot->field, change.place);
  if (words == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("The page has no text there."));
  value = rv_reading_of_text (edit->comparison->evidence, slot->field, words, &other);
  excerpt = rv_text_shorten (words, EXCERPT_LENGTH);
  if (value == NULL)
    return refuse_misfit (slot->field, excerpt, error);

  change.kind = RV_CHANGE_SET;
  change.text = words;
  typing.change = &change;
  return rv_edit_value (&typing, slot, error);
}
