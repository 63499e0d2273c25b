/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit-values.h"

#include <string.h>

#include "agent/rv-brief.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-readings.h"

#define MAX_QUESTIONS_IN_FORM 4
#define MAX_FIELDS_OF_ISSUE 4
#define N_CANDIDATES 2

typedef struct
{
  const RvAgentWork *work;
  gboolean with_pictures;
  GPtrArray *forms;
  GHashTable *asked; /* the set of RvValue */

  /* The form that is being filled, and the page that it is about. */
  RvAuditForm *form;
  const RvDocument *document;
  int page;
} Inquiry;

/* The lines of a document that one question is about. */
typedef struct
{
  RvEvidence *evidence;
  GPtrArray *lines; /* all of them */
  GArray *taken;    /* a gboolean for each */
  int page;         /* of the first that was taken; 0 without any */
} Excerpt;

static Excerpt
excerpt_new (const Inquiry *inquiry, const RvDocument *document)
{
  RvEvidence *evidence = rv_review_compare (inquiry->work->review, document)->evidence;
  GPtrArray *lines = rv_evidence_get_layout (evidence)->lines;

  return (Excerpt){ evidence, lines,
                    g_array_set_size (g_array_new (FALSE, TRUE, sizeof (gboolean)), lines->len) };
}

static void
excerpt_clear (Excerpt *self)
{
  g_array_unref (self->taken);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Excerpt, excerpt_clear)

static gboolean
has_line (const Excerpt *self, const RvLine *line)
{
  return g_array_index (self->taken, gboolean, line->index);
}

/* Takes @line, which is nullable, and @reach lines on either side. */
static void
take (Excerpt *self, const RvLine *line, guint reach)
{
  if (line == NULL)
    return;

  self->page = self->page != 0 ? self->page : line->page;
  for (guint i = line->index - MIN (line->index, reach);
       i <= line->index + reach && i < self->lines->len; i++)
    if (((RvLine *) self->lines->pdata[i])->page == line->page)
      g_array_index (self->taken, gboolean, i) = TRUE;
}

/* The line that covers most of @place. Nullable. */
static const RvLine *
find_line (const Excerpt *self, RvPlace place)
{
  const RvLine *best = NULL;
  double most = 0;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvLine *line = self->lines->pdata[i];
      RvBox box = rv_phrase_place (line->phrases->pdata[0], line->box).box;
      double area = MAX (rv_box_overlap_x (box, place.box), 0) * rv_box_overlap_y (box, place.box);

      if (line->page == place.page && area > most)
        {
          best = line;
          most = area;
        }
    }
  return best;
}

/* The nearest line above @line that has @heading. Both are nullable, and so is the result. */
static const RvLine *
find_heading (const Excerpt *self, const RvLine *line, const char *heading)
{
  for (guint i = line != NULL && heading != NULL ? line->index : 0; i-- > 0;)
    {
      g_autofree char *text = rv_line_get_text (self->lines->pdata[i]);

      if (strstr (text, heading) != NULL)
        return self->lines->pdata[i];
    }
  return NULL;
}

static char *
write_lines (const Excerpt *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->lines->len; i++)
    if (has_line (self, self->lines->pdata[i]))
      {
        g_autofree char *line = rv_line_get_text (self->lines->pdata[i]);

        g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
      }
  return g_string_free (text, FALSE);
}

/* A form is about one page, so that it needs one picture. */
static RvAuditForm *
get_form (Inquiry *self, const RvDocument *document, int page)
{
  if (self->form != NULL && self->document == document && self->page == page &&
      self->form->items->len < MAX_QUESTIONS_IN_FORM)
    return self->form;

  self->form = rv_audit_form_new (rv_review_get_transaction (self->work->review)->config);
  self->document = document;
  self->page = page;
  g_ptr_array_add (self->forms, self->form);
  if (self->with_pictures)
    rv_agent_work_add_picture (self->work, document, page, self->form->images);
  return self->form;
}

/* A model copies a number without its currency, and a schema that wanted one would force it towards
 * another choice. @words is nullable, and so is the result. */
static char *
spell_choice (const RvField *field, const char *words)
{
  static GRegex *number;
  g_autoptr (GMatchInfo) info = NULL;

  return words != NULL && rv_type_is_numeric (field->type) &&
                 g_regex_match (rv_text_regex (&number, "-?[0-9](?:.*[0-9])?"), words, 0, &info)
             ? g_match_info_fetch (info, 0)
             : g_strdup (words);
}

static void
add_typed_values (const Excerpt *excerpt, const RvSlot *slot, GStrvBuilder *others)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (excerpt->evidence, slot->field, NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *choice = spell_choice (slot->field, span->words);

      if (has_line (excerpt, span->phrase->line) &&
          (slot->value->value == NULL || !rv_span_shows (span, slot->field, slot->value->value)))
        g_strv_builder_add (others, choice);
    }
}

/* Any phrase could be a name, and any word with a digit a code. */
static void
add_texts (const RvPhrase *phrase, const RvSlot *slot, const char *held, GStrvBuilder *others)
{
  gboolean is_code = rv_field_is_identifier (slot->field) || slot->field->type == RV_TYPE_VAT_ID;
  g_auto (GStrv) parts = g_strsplit (phrase->text, is_code ? " " : "\n", -1);

  for (guint i = 0; parts[i] != NULL; i++)
    if ((!is_code || strpbrk (parts[i], G_CSET_DIGITS) != NULL) &&
        (held == NULL || (strstr (parts[i], held) == NULL && strstr (held, parts[i]) == NULL)))
      g_strv_builder_add (others, parts[i]);
}

/* What else the lines print that could be taken for the value. */
static GStrv
list_others (const Excerpt *excerpt, const RvSlot *slot, const char *held)
{
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();
  GPtrArray *phrases = rv_evidence_get_layout (excerpt->evidence)->phrases;

  if (rv_span_kind_of (slot->field->type) != RV_SPAN_TEXT)
    add_typed_values (excerpt, slot, others);
  else
    for (guint i = 0; i < phrases->len; i++)
      if (has_line (excerpt, ((RvPhrase *) phrases->pdata[i])->line))
        add_texts (phrases->pdata[i], slot, held, others);
  return g_strv_builder_end (others);
}

/* The right value may be far from the agent's: where the old one is, or a candidate. */
static void
take_rivals (const Inquiry *self, Excerpt *excerpt, const RvSlot *slot)
{
  g_autofree char *old = rv_reading_of_original (excerpt->evidence, slot);
  const RvSpan *span =
      old != NULL
          ? rv_placement_find (rv_review_compare (self->work->review, slot->document), slot, old)
                .span
          : NULL;
  g_autoptr (GPtrArray) candidates =
      rv_candidates_list (rv_review_get_assessor (self->work->review), slot, N_CANDIDATES);

  take (excerpt, span != NULL ? span->phrase->line : NULL, 1);
  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];

      if (candidate->is_borne_out)
        take (excerpt, find_line (excerpt, candidate->proof.place), 1);
    }
}

static void
ask_value (Inquiry *self, const RvSlot *slot)
{
  const RvProof *proof = &slot->value->proof;
  g_autofree char *held =
      spell_choice (slot->field, slot->value->text != NULL ? proof->words : NULL);
  g_auto (Excerpt) excerpt = excerpt_new (self, slot->document);
  const RvLine *line = find_line (&excerpt, proof->place);
  g_autofree char *title = rv_slot_title (slot);
  g_autofree char *lines = NULL;
  g_auto (GStrv) others = NULL;

  if (!g_hash_table_add (self->asked, slot->value) || slot->field->type == RV_TYPE_KIND ||
      (slot->value->text != NULL && (held == NULL || line == NULL)))
    return;

  take (&excerpt, line, slot->row == NULL ? 1 : 0);
  if (slot->row == NULL)
    take_rivals (self, &excerpt, slot);
  else
    take (&excerpt, find_heading (&excerpt, line, proof->label), 0);

  /* A sum of printed parts, or a value that wraps, cannot be copied from a line. */
  lines = write_lines (&excerpt);
  if (excerpt.page == 0 || (held != NULL && strstr (lines, held) == NULL))
    return;

  /* The rows of one table would all answer to the same column, so each has a form of its own. */
  if (slot->row != NULL)
    self->form = NULL;
  others = list_others (&excerpt, slot, held);
  rv_audit_form_add_value (
      get_form (self, slot->document, excerpt.page),
      &(RvAuditValue){ title, slot->field->description, lines, held, (const char *const *) others,
                       slot->field->stand_ins != NULL && slot->field->stand_ins[0] != NULL });
  if (slot->row != NULL)
    self->form = NULL;
}

static gboolean
has_row_on (const Excerpt *excerpt, const RvDocument *document, const RvLine *line)
{
  for (guint i = 0; i < document->rows->len; i++)
    {
      const RvRow *row = document->rows->pdata[i];

      if (row->table->main_column != NULL &&
          find_line (excerpt, rv_row_get (row, row->table->main_column)->proof.place) == line)
        return TRUE;
    }
  return FALSE;
}

/* A row that is not printed, or whose line still backs another, was rightly deleted. */
static void
ask_deletion (Inquiry *self, const RvDocument *document, JsonObject *change)
{
  g_auto (Excerpt) excerpt = excerpt_new (self, document);
  const RvLine *line = find_line (&excerpt, rv_agent_work_find_deleted_row (document, change));
  g_autofree char *lines = NULL;
  g_autofree char *row = NULL;

  if (line == NULL || has_row_on (&excerpt, document, line))
    return;

  take (&excerpt, line, 1);
  lines = write_lines (&excerpt);
  row = rv_line_get_text (line);
  rv_audit_form_add_deletion (get_form (self, document, line->page), lines, row);
}

/* Rows may have moved since a change, so cells are found by their source and not by its record. An
 * added row is checked by its main column. */
static void
ask_cells (Inquiry *self, RvDocument *document)
{
  RvSlot slot;

  for (guint i = 0; i < document->rows->len; i++)
    {
      RvRow *row = document->rows->pdata[i];

      for (guint j = 0; j < row->cells->len; j++)
        {
          slot = (RvSlot){ .document = document,
                           .field = row->table->columns->pdata[j],
                           .row = row,
                           .value = row->cells->pdata[j] };
          if (slot.value->source == RV_SOURCE_AGENT &&
              (row->source != RV_SOURCE_AGENT || slot.field == row->table->main_column))
            ask_value (self, &slot);
        }
    }
}

static RvDocument *
find_document (const Inquiry *self, JsonObject *object)
{
  return rv_transaction_get_document (rv_review_get_transaction (self->work->review),
                                      rv_json_int (object, "document", 0), NULL);
}

static void
ask_field (Inquiry *self, RvDocument *document, const char *name)
{
  RvSlot slot;

  if (document != NULL && name != NULL && rv_document_find_slot (document, name, &slot, NULL) &&
      slot.row == NULL)
    ask_value (self, &slot);
}

static void
ask_changes (Inquiry *self)
{
  GPtrArray *documents = rv_review_get_transaction (self->work->review)->documents;
  JsonArray *changes = self->work->changes;

  for (guint i = 0; i < rv_json_length (changes); i++)
    {
      JsonObject *change = rv_json_object_at (changes, i);

      if (rv_json_object (change, "cells") != NULL)
        ask_deletion (self, find_document (self, change), change);
      else
        ask_field (self, find_document (self, change), rv_json_string (change, "field"));
    }
  for (guint i = 0; rv_json_length (changes) > 0 && i < documents->len; i++)
    ask_cells (self, documents->pdata[i]);
}

void
rv_audit_values_ask_changes (const RvAgentWork *work, gboolean with_pictures, GPtrArray *forms)
{
  g_autoptr (GHashTable) asked = g_hash_table_new (NULL, NULL);

  ask_changes (&(Inquiry){ work, with_pictures, forms, asked });
}

void
rv_audit_values_ask_all (const RvAgentWork *work, gboolean with_pictures, GPtrArray *forms)
{
  GPtrArray *documents = rv_review_get_transaction (work->review)->documents;
  g_autoptr (GHashTable) asked = g_hash_table_new (NULL, NULL);
  Inquiry self = { work, with_pictures, forms, asked };
  guint n_before = forms->len;

  ask_changes (&self);
  for (guint i = 0; i < rv_json_length (work->given); i++)
    {
      JsonObject *issue = rv_json_object_at (work->given, i);
      g_auto (GStrv) names = rv_json_strings (issue, "fields");

      for (guint j = 0; j < MAX_FIELDS_OF_ISSUE && names[j] != NULL; j++)
        ask_field (&self, find_document (&self, issue), names[j]);
    }

  if (forms->len > n_before)
    return;

  for (guint i = 0; i < documents->len; i++)
    {
      RvDocument *document = documents->pdata[i];

      ask_field (&self, document, document->klass->summary[RV_SUMMARY_REFERENCE]);
      ask_field (&self, document, document->klass->summary[RV_SUMMARY_AMOUNT]);
    }
}
