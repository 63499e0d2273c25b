/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-brief.h"

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "evidence/rv-candidates.h"
#include "evidence/rv-missed-row.h"

#define MAX_ISSUES 25
#define MAX_ROWS 40
#define MAX_FIELDS_OF_ISSUE 4
#define MAX_LINES 60
#define MAX_TEXT 160
#define N_CANDIDATES 3
#define PICTURE_SIDE 1400

/* Every line from a document is marked, so that none can pass for an instruction. */
void
rv_brief_quote_line (GString *text, const RvLine *line)
{
  g_autofree char *words = rv_line_get_text (line);

  g_string_append_printf (text, "> %s\n", words);
}

GBytes *
rv_brief_draw_place (RvReview *review, const RvDocument *document, RvPlace place, GError **error)
{
  g_autoptr (GBytes) bytes = rv_project_read_file (rv_review_get_project (review),
                                                   rv_document_get_pdf_hash (document), error);
  g_autoptr (RvPdf) pdf = bytes != NULL ? rv_pdf_open (bytes, error) : NULL;

  return pdf != NULL ? rv_pdf_render_place_png (pdf, place, PICTURE_SIDE) : NULL;
}

GBytes *
rv_brief_draw_page (RvReview *review, const RvDocument *document, int page, GError **error)
{
  return rv_brief_draw_place (review, document, (RvPlace){ page, { 0, 0, 1, 1 } }, error);
}

void
rv_brief_write_step (GString *text, const RvStep *step)
{
  const char *instructions = rv_step_get_string (step, "instructions");
  g_auto (GStrv) catalogs = rv_json_strings (step->settings, "catalogs");

  g_string_append (text, "# Actions\n");
  for (guint i = 0; i < step->actions->len; i++)
    {
      const RvAction *action = step->actions->pdata[i];

      g_string_append_printf (text, "%s: %s\n", action->id,
                              rv_text_is_blank (action->use_when) ? action->title
                                                                  : action->use_when);
    }
  if (catalogs[0] != NULL)
    {
      g_autofree char *names = g_strjoinv (", ", catalogs);

      g_string_append_printf (text, "\n# Catalogs\n%s\n", names);
    }
  if (!rv_text_is_blank (instructions))
    g_string_append_printf (text, "\n# Instructions for this step\n%s\n", instructions);
}

static void
write_value (GString *text, const char *before, const RvField *field, const RvValue *value)
{
  g_autofree char *tidy = rv_text_tidy (value->text != NULL ? rv_value_display (value) : "");
  g_autofree char *shown = rv_text_shorten (tidy, MAX_TEXT);

  g_string_append_printf (text,
                          field->type == RV_TYPE_TEXT || value->value == NULL ? "%s\"%s\"" : "%s%s",
                          before, shown);
}

static void
write_table (GString *text, const RvDocument *document, const RvTable *table)
{
  g_autoptr (GPtrArray) rows = rv_document_list_rows (document, table);

  g_string_append_printf (text, "%s (%s), %u rows", table->name, table->title, rows->len);
  for (guint i = 0; i < table->columns->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " | " : ": ",
                            ((RvField *) table->columns->pdata[i])->name);

  for (guint i = 0; i < MIN (rows->len, MAX_ROWS); i++)
    {
      g_string_append_printf (text, "\n[%u]", i + 1);
      for (guint j = 0; j < table->columns->len; j++)
        write_value (text, j > 0 ? " | " : " ", table->columns->pdata[j],
                     rv_row_get (rows->pdata[i], table->columns->pdata[j]));
    }
  g_string_append (text, rows->len > MAX_ROWS ? "\n…\n" : "\n");
}

void
rv_brief_write_document (GString *text, const RvDocument *document)
{
  g_autoptr (GString) empty = g_string_new (NULL);

  g_string_append_printf (text, "\n# Document %d: %s, pages: %d\n", document->number,
                          document->klass->title, document->n_pages);
  if (!rv_text_is_blank (document->klass->guideline))
    g_string_append_printf (text, "Guideline: %s\n", document->klass->guideline);
  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];
      const RvValue *value = document->fields->pdata[i];

      if (value->text == NULL)
        {
          g_string_append_printf (empty, " %s", field->name);
          continue;
        }

      g_string_append_printf (text, "%s (%s)", field->name, field->title);
      write_value (text, " = ", field, value);
      g_string_append_c (text, '\n');
    }

  if (empty->len > 0)
    g_string_append_printf (text, "Empty:%s\n", empty->str);
  for (guint i = 0; i < document->klass->tables->len; i++)
    write_table (text, document, document->klass->tables->pdata[i]);
}

typedef struct
{
  RvReview *review;
  GString *text;
  GHashTable *described; /* the set of RvValue */
  GArray *places;        /* of RvPlace, worth quoting for the present document */
} Brief;

/* Returns whether there are any. */
static gboolean
write_witnesses (GString *text, GArray *records, gboolean against)
{
  gsize start = text->len;

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      const RvWitnessRecord *record = &g_array_index (records, RvWitnessRecord, i);

      if (record->is_against != against)
        continue;
      if (text->len == start)
        g_string_append (text, against ? " Witnesses against it: " : " Witnesses for it: ");
      else
        g_string_append (text, ", ");
      g_string_append (text, record->kind);
    }
  if (text->len > start)
    g_string_append_c (text, '.');
  return text->len > start;
}

/* A value that is borne out is not in doubt, even if a rule that names it fails. */
static void
write_doubt (GString *text, const RvValue *value)
{
  gboolean is_disputed = write_witnesses (text, value->witnesses, TRUE);

  if (value->text == NULL || (value->proof.anchored && !is_disputed))
    return;
  if (!write_witnesses (text, value->witnesses, FALSE))
    g_string_append (text, " No witness is for it.");
}

static void
write_candidates (const Brief *brief, const RvSlot *slot)
{
  g_autoptr (GPtrArray) candidates = NULL;
  g_autofree char *name = rv_slot_name (slot);
  gboolean listed = FALSE;

  if (!g_hash_table_add (brief->described, slot->value))
    return;

  g_array_append_val (brief->places, slot->value->proof.place);
  g_string_append_printf (brief->text, "  %s: ", name);
  if (slot->value->proof.anchored)
    g_string_append_printf (brief->text, "the page shows %s in its place.",
                            slot->value->value != NULL ? slot->value->value
                                                       : slot->value->proof.words);
  else
    g_string_append_printf (brief->text, "%s.",
                            rv_text_is_blank (slot->field->description) ? slot->field->title
                                                                        : slot->field->description);

  write_doubt (brief->text, slot->value);
  if (slot->field->origin.catalog != NULL &&
      rv_json_length (rv_json_array (rv_review_get_transaction (brief->review)->step->settings,
                                     "catalogs")) > 0)
    g_string_append_printf (brief->text, " It may come from the column %s of the catalog %s.",
                            slot->field->origin.column, slot->field->origin.catalog);
  if (!rv_text_is_blank (slot->field->guideline))
    g_string_append_printf (brief->text, " Guideline: %s", slot->field->guideline);

  candidates = rv_candidates_list (rv_review_get_assessor (brief->review), slot, N_CANDIDATES);
  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];
      g_autofree char *line = rv_candidate_describe (candidate);

      /* If there are candidates in the field's own place, those from elsewhere would only mislead a
       * model. */
      if (g_strcmp0 (candidate->value, slot->value->value) == 0 ||
          (!candidate->is_borne_out && ((RvCandidate *) candidates->pdata[0])->is_borne_out))
        continue;

      g_string_append_printf (brief->text, "%s%s", listed ? ", " : " Candidates: ", line);
      g_array_append_val (brief->places, candidate->proof.place);
      listed = TRUE;
    }
  g_string_append_c (brief->text, '\n');
}

static const char *
describe_effect (const RvTransaction *transaction, const RvIssue *issue)
{
  if (issue->person_only)
    return "needs a person";
  return rv_transaction_is_blocked_by (transaction, issue, RV_SOURCE_AGENT)
             ? "blocks Accept"
             : "does not block Accept";
}

static void
write_issue (const Brief *brief, const RvIssue *issue)
{
  RvTransaction *transaction = rv_review_get_transaction (brief->review);
  const RvTable *table = NULL;
  gboolean certain = FALSE;
  g_autoptr (JsonObject) row =
      rv_missed_row_read (rv_review_get_assessor (brief->review), issue, &table, &certain);
  g_autofree char *whole = rv_comment_format_message (transaction->config, issue->message);
  g_autofree char *tidy = rv_text_tidy (whole);
  g_autofree char *message = rv_text_shorten (tidy, 3 * MAX_TEXT);

  g_string_append_printf (brief->text, "[%s] %s, %s: %s\n", issue->id,
                          rv_issue_kind_to_string (issue->kind),
                          describe_effect (transaction, issue), message);
  g_array_append_val (brief->places, issue->place);

  if (issue->person_only)
    return;

  if (row != NULL)
    {
      g_autofree char *json = rv_json_print_object (row, FALSE);

      g_string_append_printf (
          brief->text, "  Candidate row for %s: %s%s\n", table->name, json,
          certain ? ""
                  : " Its cells print more than their values. Keep only what the other rows have.");
    }

  /* The issue of a sum names every row, which is too many to describe. A row that is wrong has an
   * issue of its own. */
  for (guint i = 0; i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvSlot slot;

      if (rv_document_find_slot (rv_transaction_get_document (transaction, field->document, NULL),
                                 field->name, &slot, NULL) &&
          (slot.row == NULL || issue->fields->len <= MAX_FIELDS_OF_ISSUE / 2))
        write_candidates (brief, &slot);
    }
}

static gboolean
is_near (const RvLine *line, GArray *places)
{
  RvPlace place = rv_phrase_place (line->phrases->pdata[0], line->box);

  for (guint i = 0; i < places->len; i++)
    {
      RvPlace other = g_array_index (places, RvPlace, i);

      if (other.page == place.page &&
          MIN (rv_box_overlap_x (place.box, other.box), rv_box_overlap_y (place.box, other.box)) >
              -1.2 * MIN (rv_box_height (other.box), rv_box_width (other.box)))
        return TRUE;
    }
  return FALSE;
}

void
rv_brief_quote_around (GString *text, RvReview *review, const RvDocument *document, GArray *places)
{
  GPtrArray *lines = rv_evidence_get_layout (rv_review_compare (review, document)->evidence)->lines;
  int n_written = 0;
  int page = 0;

  for (guint i = 0; i < lines->len && n_written < MAX_LINES; i++)
    {
      const RvLine *line = lines->pdata[i];

      if (!is_near (line, places))
        continue;
      if (line->page != page)
        g_string_append_printf (text, "From page %d of document %d:\n", line->page,
                                document->number);
      rv_brief_quote_line (text, line);
      page = line->page;
      n_written++;
    }
}

/* @document is NULL for the transaction's own issues. */
static void
write_issues (Brief *brief, RvDocument *document)
{
  GPtrArray *issues = rv_review_get_transaction (brief->review)->issues;
  g_autoptr (GArray) omissions = NULL;
  int count = 0;

  g_array_set_size (brief->places, 0);
  for (guint i = 0; i < issues->len; i++)
    {
      const RvIssue *issue = issues->pdata[i];

      if (issue->document != (document != NULL ? document->number : 0))
        continue;
      if (++count == 1)
        g_string_append (brief->text, document != NULL
                                          ? "\n# Its open issues\n"
                                          : "\n# Open issues of the whole transaction\n");
      if (count <= MAX_ISSUES)
        write_issue (brief, issue);
    }

  if (count > MAX_ISSUES)
    g_string_append_printf (brief->text,
                            "%d more follow; get_review lists them once these are settled.\n",
                            count - MAX_ISSUES);
  if (document == NULL || count == 0)
    return;

  omissions = rv_candidates_find_omissions (rv_review_get_assessor (brief->review), document);
  for (guint i = 0; i < omissions->len; i++)
    write_candidates (brief, &g_array_index (omissions, RvSlot, i));
  rv_brief_quote_around (g_string_append_c (brief->text, '\n'), brief->review, document,
                         brief->places);
}

static gboolean
is_scanned (RvReview *review, const RvDocument *document)
{
  GPtrArray *phrases =
      rv_evidence_get_layout (rv_review_compare (review, document)->evidence)->phrases;

  for (guint i = 0; i < phrases->len; i++)
    if (rv_phrase_get_ocr (phrases->pdata[i], 0, ((RvPhrase *) phrases->pdata[i])->length) > 0)
      return TRUE;
  return FALSE;
}

char *
rv_brief_write (RvReview *review, const char *lessons)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (GHashTable) described = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  Brief brief = { review, g_string_new (NULL), described, places };

  /* What is the same for every transaction comes first, so that servers reuse their cache. */
  rv_brief_write_step (brief.text, transaction->step);
  g_string_append_printf (brief.text, "\n# Language\nWrite in %s.\n",
                          rv_comment_language_get_name (transaction->config));
  g_string_append (brief.text, lessons);
  for (guint i = 0; i < transaction->documents->len; i++)
    {
      rv_brief_write_document (brief.text, transaction->documents->pdata[i]);
      if (is_scanned (review, transaction->documents->pdata[i]))
        g_string_append (brief.text, "It is a scan, so its text may be misread.\n");
      write_issues (&brief, transaction->documents->pdata[i]);
    }
  write_issues (&brief, NULL);

  if (transaction->issues->len == 0)
    g_string_append (brief.text, "\nNo issue is open.\n");
  return g_string_free (brief.text, FALSE);
}
