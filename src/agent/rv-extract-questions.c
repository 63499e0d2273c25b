/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-extract-questions.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "core/rv-json.h"
#include "evidence/rv-candidates.h"

#define MAX_CHOICES 4
#define MAX_PAGE_BYTES 100000
#define OPENING_LINES 25

typedef struct
{
  RvReview *review;
  const RvModel *model;
  JsonArray *messages;
  RvDocument *document;
  RvEvidence *evidence;
} Reader;

/* Returns NULL if the question with that key has already been asked. */
G_GNUC_PRINTF (2, 3)
static char *
make_key (const Reader *reader, const char *format, ...)
{
  g_autofree char *subject = NULL;
  g_autofree char *key = NULL;
  va_list args;

  va_start (args, format);
  subject = g_strdup_vprintf (format, args);
  va_end (args);

  key = g_strdup_printf ("%d %s", reader->document->number, subject);
  return rv_question_is_in (reader->messages, key) ? NULL : g_steal_pointer (&key);
}

static JsonObject *
new_arguments (const Reader *reader)
{
  JsonObject *arguments = json_object_new ();

  json_object_set_int_member (arguments, "document", reader->document->number);
  return arguments;
}

static char *
describe (const char *title, const char *description, const char *guideline)
{
  GString *text = g_string_new (title);

  if (!rv_text_is_blank (description))
    g_string_append_printf (text, ": %s", description);
  if (!rv_text_is_blank (guideline))
    g_string_append_printf (text, ". %s", guideline);
  return g_string_free (text, FALSE);
}

static JsonObject *
add_property (JsonObject *schema, const char *name, const char *type)
{
  JsonObject *property;

  json_object_set_string_member (schema, "type", "object");
  if (!json_object_has_member (schema, "properties"))
    rv_json_add_object (schema, "properties");

  property = rv_json_add_object (rv_json_object (schema, "properties"), name);
  json_object_set_string_member (property, "type", type);
  return property;
}

static void
add_fields (JsonObject *schema, GPtrArray *fields)
{
  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      g_autofree char *text = describe (field->title, field->description, field->guideline);
      JsonObject *property;
      JsonArray *choices;

      if (field->type == RV_TYPE_KIND)
        continue;

      property = add_property (schema, field->name, "string");
      choices = field->type == RV_TYPE_CHOICE ? rv_json_add_array (property, "enum") : NULL;
      json_object_set_string_member (property, "description", text);
      for (guint j = 0; choices != NULL && field->choices[j] != NULL; j++)
        json_array_add_string_element (choices, field->choices[j]);
    }
}

static void
quote_page (const Reader *reader, GString *text, int page, guint max_lines)
{
  GPtrArray *lines = rv_evidence_get_layout (reader->evidence)->lines;

  g_string_append_printf (text, "Page %d:\n", page);
  for (guint i = 0, n_quoted = 0; i < lines->len && n_quoted < max_lines; i++)
    if (((RvLine *) lines->pdata[i])->page == page)
      {
        rv_brief_quote_line (text, lines->pdata[i]);
        n_quoted++;
      }
}

static void
show_page (const Reader *reader, RvQuestion *question, int page)
{
  g_autoptr (GBytes) png = reader->model->reads_images
                               ? rv_brief_draw_page (reader->review, reader->document, page, NULL)
                               : NULL;

  if (png != NULL)
    rv_messages_add_image (question->images, "A picture of the page:", png);
}

/* Fields are on the first and the last pages, so what does not fit is left out of the middle. */
static void
quote_pages (const Reader *reader, GString *text)
{
  gint64 context = reader->model->context_size;
  gsize room = context > 0 ? (gsize) MIN (context, MAX_PAGE_BYTES) : MAX_PAGE_BYTES;
  g_autoptr (GString) end = g_string_new (NULL);
  int n_pages = reader->document->n_pages;

  for (int i = 0; i < n_pages; i++)
    {
      g_autoptr (GString) page = g_string_new (NULL);

      quote_page (reader, page, i % 2 == 0 ? 1 + i / 2 : n_pages - i / 2, G_MAXUINT);
      if (i > 0 && text->len + end->len + page->len > room)
        break;
      g_string_insert (i % 2 == 0 ? text : end, i % 2 == 0 ? -1 : 0, page->str);
    }
  g_string_append (text, end->str);
}

static void
write_memory (const Reader *reader, GString *text)
{
  JsonArray *hints = rv_evidence_get_hints (reader->evidence);

  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);

      if (rv_json_string (hint, "label") != NULL)
        g_string_append_printf (text, "Earlier documents of this sender had %s by \"%s\".\n",
                                rv_json_string (hint, "field"), rv_json_string (hint, "label"));
    }
}

static RvQuestion *
ask_class (const Reader *reader)
{
  const RvConfig *config = rv_review_get_transaction (reader->review)->config;
  GPtrArray *classes = config->classes;
  g_autofree char *key = make_key (reader, "class");
  const char *title = _ ("Asked what kind of document it is.");
  RvQuestion *question;
  JsonArray *names = NULL;

  /* A receipt has fewer checks, so only the page makes a document one. */
  if (key == NULL || rv_config_get_only_class (config) != NULL ||
      reader->document->klass->is_receipt ||
      (reader->model->guided && reader->document->extracted->guessed_class == NULL))
    return NULL;

  question = reader->model->guided
                 ? rv_question_new (key, title)
                 : rv_question_new_as_call (key, title, "submit_class", new_arguments (reader));
  if (!reader->model->guided)
    names = rv_json_add_array (add_property (question->schema, "class", "string"), "enum");

  quote_page (reader, question->text, 1, reader->model->guided ? OPENING_LINES : G_MAXUINT);
  g_string_append (question->text, "Question: What kind of document is this?\n");
  for (guint i = 0; i < classes->len; i++)
    {
      const RvClass *klass = classes->pdata[i];
      g_autofree char *meaning = describe (klass->title, NULL, klass->guideline);
      JsonObject *arguments;

      if (klass->is_receipt)
        continue;
      arguments = new_arguments (reader);
      json_object_set_string_member (arguments, "class", klass->name);
      rv_question_add_choice (question, klass->name, meaning, "submit_class", arguments);
      if (names != NULL)
        json_array_add_string_element (names, klass->name);
    }
  return question;
}

static RvQuestion *
ask_fields (const Reader *reader)
{
  const RvClass *klass = reader->document->klass;
  g_autofree char *key = make_key (reader, "fields");
  g_autofree char *kind = describe (klass->title, NULL, klass->guideline);
  RvQuestion *question;

  if (key == NULL || klass->fields->len == 0)
    return NULL;

  question = rv_question_new_as_call (key, _ ("Asked for the fields."), "submit_fields",
                                      new_arguments (reader));
  add_fields (add_property (question->schema, "values", "object"), klass->fields);
  g_string_append_printf (question->text, "The document: %s\n", kind);
  write_memory (reader, question->text);
  quote_pages (reader, question->text);
  show_page (reader, question, 1);
  g_string_append (question->text, "Call submit_fields with the fields that it shows.\n");
  return question;
}

/* A page of terms and conditions is not worth a call. */
static gboolean
may_have_rows (const Reader *reader, const RvTable *table, int page)
{
  g_autoptr (GPtrArray) amounts =
      table->amount != NULL ? rv_evidence_list (reader->evidence, table->amount, NULL) : NULL;
  GPtrArray *rows = rv_evidence_get_rows (reader->evidence, table);

  for (guint i = 0; i < rows->len; i++)
    if (((RvPrintedRow *) rows->pdata[i])->place.page == page)
      return TRUE;
  for (guint i = 0; amounts != NULL && i < amounts->len; i++)
    if (((RvSpan *) amounts->pdata[i])->phrase->line->page == page &&
        rv_span_looks_like_money (amounts->pdata[i]))
      return TRUE;
  return amounts == NULL;
}

/* A page need not repeat the headings, and then the row before it tells its columns. */
static void
quote_row_before (const Reader *reader, GString *text, const RvTable *table, int page)
{
  GPtrArray *rows = rv_evidence_get_rows (reader->evidence, table);

  for (guint i = rows->len; i-- > 0;)
    {
      const RvPrintedRow *row = rows->pdata[i];

      if (!row->is_item || row->place.page >= page)
        continue;
      g_string_append (text, "The last row before this page, which you have given already:\n");
      rv_brief_quote_line (text, row->line);
      return;
    }
}

static RvQuestion *
ask_rows (const Reader *reader, const RvTable *table, int page)
{
  g_autofree char *key = make_key (reader, "rows %s %d", table->name, page);
  g_autofree char *title = NULL;
  JsonObject *arguments;
  RvQuestion *question;

  if (key == NULL || !may_have_rows (reader, table, page))
    return NULL;

  /* Translators: %s is a table */
  title = g_strdup_printf (_ ("Asked for the rows of %s on page %d."), table->title, page);
  arguments = new_arguments (reader);
  json_object_set_string_member (arguments, "table", table->name);
  json_object_set_int_member (arguments, "page", page);
  question = rv_question_new_as_call (key, title, "submit_rows", arguments);
  add_fields (rv_json_add_object (add_property (question->schema, "rows", "array"), "items"),
              table->columns);

  quote_row_before (reader, question->text, table, page);
  quote_page (reader, question->text, page, G_MAXUINT);
  show_page (reader, question, page);
  g_string_append_printf (question->text, "Call submit_rows with the rows of \"%s\" on page %d.\n",
                          table->title, page);
  return question;
}

static RvQuestion *
ask_openly (const Reader *reader)
{
  GPtrArray *tables = reader->document->klass->tables;
  RvQuestion *question = ask_fields (reader);

  for (guint i = 0; i < tables->len; i++)
    for (int page = 1; question == NULL && page <= reader->document->n_pages; page++)
      question = ask_rows (reader, tables->pdata[i], page);
  return question;
}

static void
offer (const Reader *reader, RvQuestion *question, const RvField *field, const char *value,
       const char *meaning)
{
  JsonObject *arguments = new_arguments (reader);

  json_object_set_string_member (arguments, "field", field->name);
  rv_json_put_string (arguments, "value", value);
  rv_question_add_choice (question, value != NULL ? value : "none", meaning, "choose_value",
                          arguments);
}

/* It offers no choice between amounts, since the rules tell which of them is right. */
static GPtrArray *
list_choices (const Reader *reader, const RvSlot *slot)
{
  const RvAssessor *assessor = rv_review_get_assessor (reader->review);
  GPtrArray *choices = rv_candidates_list_proposed (assessor, slot);

  if (choices->len == 0 && slot->field->required)
    g_ptr_array_extend_and_steal (choices, rv_candidates_list_unassigned (assessor, slot));
  if (slot->value->text != NULL ? choices->len < 2
                                : slot->field->type == RV_TYPE_AMOUNT && !slot->field->required)
    g_ptr_array_set_size (choices, 0);
  g_ptr_array_set_size (choices, (int) MIN (choices->len, MAX_CHOICES));
  return choices;
}

static RvQuestion *
ask_value (const Reader *reader, const RvSlot *slot)
{
  const RvField *field = slot->field;
  g_autofree char *key = make_key (reader, "value %s", field->name);
  gboolean is_sure = slot->value->text != NULL && slot->value->confidence >= field->low_confidence;
  g_autoptr (GPtrArray) choices = key != NULL && !is_sure ? list_choices (reader, slot) : NULL;
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  g_autofree char *title =
      g_strdup_printf (_ ("Asked which value the page shows for %s."), field->title);
  g_autofree char *meaning = describe (field->title, field->description, field->guideline);
  RvQuestion *question;

  if (choices == NULL || choices->len == 0)
    return NULL;

  for (guint i = 0; i < choices->len; i++)
    {
      const RvCandidate *choice = choices->pdata[i];

      if (choice->proof.place.page != 0)
        g_array_append_val (places, choice->proof.place);
    }

  question = rv_question_new (key, title);
  rv_brief_quote_around (question->text, reader->review, slot->document, places);
  g_string_append_printf (question->text, "%s.\nQuestion: Which value does the page show for %s?\n",
                          meaning, field->title);
  for (guint i = 0; i < choices->len; i++)
    offer (reader, question, field, ((RvCandidate *) choices->pdata[i])->value,
           "printed on the page");
  offer (reader, question, field, NULL, "the page shows no such value");
  return question;
}

static RvQuestion *
ask_about_doubts (const Reader *reader)
{
  RvDocument *document = reader->document;
  RvQuestion *question = NULL;

  for (guint i = 0; question == NULL && i < document->fields->len; i++)
    question = ask_value (reader, &(RvSlot){ document, document->klass->fields->pdata[i], NULL,
                                             document->fields->pdata[i] });
  return question;
}

RvQuestion *
rv_extract_questions_next (RvReview *review, const RvModel *model, JsonArray *messages)
{
  GPtrArray *documents;
  RvQuestion *question = NULL;

  g_return_val_if_fail (review != NULL && model != NULL, NULL);

  documents = rv_review_get_transaction (review)->documents;
  for (guint i = 0; question == NULL && i < documents->len; i++)
    {
      Reader reader = { review, model, messages, documents->pdata[i],
                        rv_review_compare (review, documents->pdata[i])->evidence };

      if (!rv_document_is_being_extracted (reader.document))
        continue;

      question = ask_class (&reader);
      if (question == NULL)
        question = model->guided ? ask_about_doubts (&reader) : ask_openly (&reader);
    }
  return question;
}
