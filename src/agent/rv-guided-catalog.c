/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-catalog.h"

#include <glib/gi18n.h>

#include "agent/rv-guided-lessons.h"
#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-catalogs.h"

#define MAX_CHOICES 6
#define MAX_HITS 2 /* of one search */
#define MAX_PHRASES 80
#define MAX_CELLS 3
#define MAX_QUERY 80

/* Likenesses, as docs/catalogs.md has them. */
#define SAME_CODE 1.0
#define SAME_NAME 0.85
#define SIMILAR 0.6
#define ANY 0.0

/* Quoted words, or a run of words with capitals. */
#define NAME "(?<=[“„«\"])[^“”„«»\"]{3,}(?=[”“»\"])|\\p{Lu}[\\w&'-]+(?: \\p{Lu}[\\w&'-]+)+"

typedef struct
{
  const RvGuide *guide;
  const RvSlot *slot;
  const RvCatalogSource *source;
  JsonObject *entries; /* by value: its "row", and the "query" that finds it */
  GString *printed;    /* the words of the page that found a row */
} Search;

static gboolean
is_of_step (const RvGuide *guide, const char *catalog)
{
  g_auto (GStrv) chosen = rv_json_strings (guide->transaction->step->settings, "catalogs");

  for (guint i = 0; catalog != NULL && chosen[i] != NULL; i++)
    if (g_ascii_strcasecmp (chosen[i], catalog) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
rule_asks (const RvGuide *guide, const RvIssue *issue, const char *catalog)
{
  const char *slash = strchr (issue->id, '/');
  const char *start = slash != NULL ? slash + 1 : issue->id;
  g_autofree char *name = g_strndup (start, strcspn (start, ".#["));
  const char *expression = rv_json_string (
      rv_json_object (rv_json_object (guide->transaction->config->settings, "rules"), name),
      "expression");
  g_autofree char *escaped = g_regex_escape_string (catalog, -1);
  g_autofree char *pattern = g_strdup_printf ("_catalog *\\( *[\"']%s[\"']", escaped);

  return issue->cause == RV_CAUSE_RULE && expression != NULL &&
         g_regex_match_simple (pattern, expression, G_REGEX_CASELESS, 0);
}

static char *
describe_row (JsonObject *row, const char *without)
{
  g_autoptr (GList) cells = json_object_get_values (row);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_cells = 0;

  for (const GList *l = cells; l != NULL && n_cells < MAX_CELLS; l = l->next)
    {
      const char *cell = rv_json_node_string (l->data);

      if (!rv_text_is_blank (cell) && g_strcmp0 (cell, without) != 0 &&
          strstr (text->str, cell) == NULL)
        g_string_append_printf (text, "%s%s", n_cells++ > 0 ? ", " : "", cell);
    }
  return rv_guide_shorten (n_cells > 0 || without == NULL ? text->str : without);
}

static void
quote_rows (GString *text, JsonArray *rows)
{
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_autofree char *row =
          describe_row (rv_json_object (rv_json_object_at (rows, i), "values"), NULL);

      g_string_append_printf (text, "> %s\n", row);
    }
}

static void
prepare_search (RvQuestion *question, JsonObject *choice, const char *catalog, const char *query)
{
  JsonObject *arguments = rv_question_prepare (question, choice, "search_catalog");

  json_object_set_string_member (arguments, "catalog", catalog);
  json_object_set_string_member (arguments, "query", query);
}

void
rv_guided_catalog_quote (const RvGuide *guide, RvQuestion *question, const RvIssue *issue,
                         const RvSlot *slot)
{
  g_auto (GStrv) catalogs = rv_json_strings (guide->transaction->step->settings, "catalogs");
  const char *query = slot->value->value;

  for (guint i = 0; query != NULL && catalogs[i] != NULL; i++)
    {
      g_autoptr (JsonArray) hits =
          rule_asks (guide, issue, catalogs[i])
              ? rv_catalogs_search (rv_review_get_project (guide->review), catalogs[i], NULL, query,
                                    MAX_HITS, NULL)
              : NULL;

      if (hits == NULL)
        continue;

      prepare_search (question, NULL, catalogs[i], query);
      g_string_append_printf (question->text, "The nearest rows of the catalog %s:%s\n",
                              catalogs[i], rv_json_length (hits) == 0 ? " none" : "");
      quote_rows (question->text, hits);
    }
}

static const char *
get_cell (const Search *search, JsonObject *hit)
{
  g_autofree char *column = rv_catalog_name_column (search->source->column);

  return rv_json_string (rv_json_object (hit, "values"), column);
}

static void
find (const Search *search, const char *query, double least)
{
  g_autoptr (JsonArray) hits =
      query != NULL ? rv_catalogs_search (rv_review_get_project (search->guide->review),
                                          search->source->catalog, NULL, query, MAX_HITS, NULL)
                    : NULL;

  for (guint i = 0; i < rv_json_length (hits); i++)
    {
      JsonObject *hit = rv_json_object_at (hits, i);
      const char *value = get_cell (search, hit);
      JsonObject *entry;

      if (rv_json_double (hit, "likeness", 0) < least || rv_text_is_blank (value) ||
          json_object_has_member (search->entries, value) ||
          json_object_get_size (search->entries) >= MAX_CHOICES)
        continue;

      entry = rv_json_add_object (search->entries, value);
      json_object_set_object_member (entry, "row",
                                     json_object_ref (rv_json_object (hit, "values")));
      json_object_set_string_member (entry, "query", query);
    }
}

static const char *
get_value (const Search *search, const RvField *field)
{
  return field != NULL ? rv_document_get (search->slot->document, field)->value : NULL;
}

static const RvField *
get_key_field (const Search *search)
{
  return rv_class_find_field (search->slot->document->klass, search->source->key_field);
}

/* The rows that have the document's key, or the tax id of the issuer that the key names. */
static void
find_tied (const Search *search)
{
  const RvClass *klass = search->slot->document->klass;
  const RvField *key = get_key_field (search);

  find (search, get_value (search, key), SAME_NAME);
  if (key != NULL && key == rv_class_get_issuer (klass))
    find (search,
          get_value (search, rv_class_find_field_with_role (klass, RV_FIELD_ROLE_ISSUER_TAX_ID)),
          SAME_CODE);
}

static void
find_named_in (const Search *search, JsonObject *lesson)
{
  static GRegex *name;
  g_autofree char *whole =
      g_strjoin ("\n", rv_json_string (lesson, "text"), rv_json_string (lesson, "line"), NULL);
  g_autofree char *text = rv_guide_shorten (whole);
  g_autoptr (GMatchInfo) info = NULL;

  for (g_regex_match (rv_text_regex (&name, NAME), text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *words = g_match_info_fetch (info, 0);

      find (search, words, SAME_NAME);
    }
}

static void
find_printed (const Search *search)
{
  const RvComparison *comparison =
      rv_review_compare (search->guide->review, search->slot->document);
  GPtrArray *phrases = rv_evidence_get_layout (comparison->evidence)->phrases;

  for (guint i = 0; i < MIN (phrases->len, MAX_PHRASES); i++)
    {
      const char *text = ((RvPhrase *) phrases->pdata[i])->text;
      const char *colon = strrchr (text, ':');
      g_autofree char *query = rv_text_tidy (colon != NULL ? colon + 1 : text);
      guint n_before = json_object_get_size (search->entries);

      /* A bare number is more likely an amount or a count than a row's code. */
      if (g_regex_match_simple ("\\p{L}{3}", query, 0, 0) && strlen (query) <= MAX_QUERY)
        find (search, query, SAME_NAME);
      if (json_object_get_size (search->entries) > n_before)
        g_string_append_printf (search->printed, "> %s\n", text);
    }
}

static void
find_all_if_few (const Search *search)
{
  g_autoptr (JsonArray) rows =
      rv_catalogs_browse (rv_review_get_project (search->guide->review), search->source->catalog, 0,
                          MAX_CHOICES + 1, NULL);

  for (guint i = 0; rv_json_length (rows) <= MAX_CHOICES && i < rv_json_length (rows); i++)
    find (search, get_cell (search, rv_json_object_at (rows, i)), SAME_CODE);
}

/* The rows among which only judgement can choose. Another firm that the page names is no reason to
 * take its row, so a field with a key gets none from there. */
static void
find_plausible (const Search *search, GPtrArray *lessons)
{
  for (guint i = 0; i < lessons->len; i++)
    find_named_in (search, lessons->pdata[i]);
  find (search, get_value (search, get_key_field (search)), SIMILAR);
  if (search->source->key_field != NULL)
    return;

  find (search, search->slot->value->value, SIMILAR);
  find_printed (search);
  find_all_if_few (search);
}

/* A lesson may not hold a code of the document, so it names the row by words. */
static const char *
name_row (JsonObject *row, const char *value)
{
  g_autoptr (GList) cells = json_object_get_values (row);

  if (strpbrk (value, G_CSET_DIGITS) == NULL)
    return value;
  for (const GList *l = cells; l != NULL; l = l->next)
    if (!rv_text_is_blank (rv_json_node_string (l->data)) &&
        strpbrk (rv_json_node_string (l->data), G_CSET_DIGITS) == NULL)
      return rv_json_node_string (l->data);
  return value;
}

static void
note_lesson (const Search *search, JsonObject *choice, const char *value, JsonObject *entry)
{
  const RvConfig *config = search->guide->transaction->config;
  const char *key = get_value (search, get_key_field (search));
  const char *name = name_row (rv_json_object (entry, "row"), value);
  g_autofree char *fact = NULL;

  /* The key will find the row again by itself. */
  if (g_strcmp0 (rv_json_string (entry, "query"), key) == 0)
    return;

  if (key != NULL)
    /* Translators: a name on a document, a row's name, and a catalog's */
    fact =
        g_strdup_printf (rv_comment_gettext (config, "“%s” is listed as “%s” in the catalog %s."),
                         key, name, search->source->catalog);
  else
    /* Translators: a field, a row's name, and a catalog's */
    fact = g_strdup_printf (rv_comment_gettext (config, "%s is “%s” in the catalog %s."),
                            search->slot->field->title, name, search->source->catalog);
  rv_guided_lessons_note (choice, search->slot->document, search->slot->field->title, fact);
}

static void
offer_entry (const Search *search, RvQuestion *question, const char *value, GPtrArray *lessons,
             gboolean is_judged)
{
  JsonObject *entry = rv_json_object (search->entries, value);
  g_autofree char *row = describe_row (rv_json_object (entry, "row"), value);
  g_autofree char *field = rv_slot_name (search->slot);
  g_autofree char *reason = g_strdup_printf (
      /* Translators: a catalog's name, and the cells of a row */
      rv_comment_gettext (search->guide->transaction->config,
                          "The catalog %s has it in the row “%s”."),
      search->source->catalog, row);
  g_autofree char *query = rv_guide_shorten (rv_json_string (entry, "query"));
  g_autofree char *meaning =
      is_judged ? g_strdup (row)
                : g_strdup_printf ("%s, which matches the document's %s", row, query);
  JsonObject *arguments = json_object_new ();
  JsonObject *choice;

  json_object_set_int_member (arguments, "document", search->slot->document->number);
  json_object_set_string_member (arguments, "field", field);
  json_object_set_string_member (arguments, "value", value);
  json_object_set_string_member (arguments, "reason", reason);
  choice = rv_question_add_choice (question, value, meaning, "set_field", arguments);
  prepare_search (question, choice, search->source->catalog, rv_json_string (entry, "query"));
  rv_guided_lessons_name (choice, lessons, name_row (rv_json_object (entry, "row"), value));
  note_lesson (search, choice, value, entry);

  /* The key was to tell the row, and it did not. */
  if (is_judged && search->source->key_field != NULL)
    json_object_set_string_member (choice, "for_person", search->slot->field->title);
}

static void
write_case (const Search *search, GString *text)
{
  rv_guide_write_values (text, search->slot->document);
  g_string_append (text, search->printed->str);
  rv_guide_write_field (text, search->slot->field);
}

static RvQuestion *
ask_entry (const Search *search, const char *key, const RvIssue *issue, GPtrArray *lessons,
           gboolean is_judged)
{
  g_autoptr (GList) values = json_object_get_members (search->entries);
  g_autofree char *name = rv_slot_title (search->slot);
  g_autofree char *title = g_strdup_printf (_ ("Asked which row of the catalog %s has %s."),
                                            search->source->catalog, name);
  RvQuestion *question = rv_guide_open_question (search->guide, key, title);

  write_case (search, question->text);
  rv_guided_lessons_read (question, lessons);
  g_string_append_printf (question->text,
                          "Question: Which row of the catalog %s is the %s of this document?\n",
                          search->source->catalog, name);
  for (const GList *l = values; l != NULL; l = l->next)
    offer_entry (search, question, l->data, lessons, is_judged);
  rv_guide_add_finding (question, "none", "nothing tells which", issue, RV_FINDING_UNRESOLVED,
                        rv_comment_gettext (search->guide->transaction->config,
                                            "The model took none of the catalog’s rows."));
  return question;
}

static void
write_examples (const Search *search, GString *text)
{
  g_autoptr (JsonArray) rows = rv_catalogs_browse (rv_review_get_project (search->guide->review),
                                                   search->source->catalog, 0, MAX_HITS, NULL);

  g_string_append (text, "The catalog has rows such as:\n");
  quote_rows (text, rows);
}

static RvQuestion *
ask_query (const Search *search, const char *key, GPtrArray *lessons)
{
  g_autofree char *title =
      g_strdup_printf (_ ("Asked what to search for in the catalog %s."), search->source->catalog);
  JsonObject *arguments = json_object_new ();
  RvQuestion *question = rv_question_new_open (key, title, "search_catalog", arguments);

  json_object_set_string_member (arguments, "catalog", search->source->catalog);
  rv_guide_write_opening (search->guide, question->text);
  write_case (search, question->text);
  rv_guided_lessons_read (question, lessons);
  write_examples (search, question->text);
  g_string_append_printf (
      question->text,
      "Task: Write one or two words that the name of this document's %s may have in the catalog %s.\n",
      search->slot->field->title, search->source->catalog);
  rv_question_ask_for_argument (question, "query", MAX_QUERY);
  return question;
}

/* One row that the document is tied to may be offered to any model. Choosing among others takes a
 * qualified one, which may also search in its own words if the app finds nothing. */
static RvQuestion *
ask_about_slot (const RvGuide *guide, const RvIssue *issue, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_key (slot);
  g_autofree char *key = g_strdup_printf ("entry %d %s", slot->document->number, name);
  g_autofree char *query_key = g_strconcat ("query for ", key, NULL);
  JsonObject *searched = rv_question_find_answer (guide->messages, query_key);
  g_autoptr (JsonObject) entries = json_object_new ();
  g_autoptr (GPtrArray) lessons =
      rv_guided_lessons_find (guide, slot->document, slot->field->title);
  g_autoptr (GString) printed = g_string_new (NULL);
  Search search = { guide, slot, &slot->field->origin, entries, printed };
  gboolean is_judged;

  if (rv_question_is_in (guide->messages, key))
    return NULL;

  find_tied (&search);
  is_judged = json_object_get_size (entries) != 1;
  if ((is_judged && !guide->is_qualified) ||
      (slot->value->value != NULL && json_object_has_member (entries, slot->value->value)))
    return NULL;

  if (json_object_get_size (entries) == 0)
    find_plausible (&search, lessons);
  find (&search, rv_json_string (rv_json_object (searched, "arguments"), "query"), ANY);

  if (json_object_get_size (entries) > 0)
    return ask_entry (&search, key, issue, lessons, is_judged);
  return searched == NULL && search.source->key_field == NULL
             ? ask_query (&search, query_key, lessons)
             : NULL;
}

static gboolean
is_own_key (const RvField *field)
{
  return g_strcmp0 (field->origin.key_field, field->name) == 0;
}

gboolean
rv_guided_catalog_admits (const RvGuide *guide, const RvField *field, const char *value)
{
  g_autoptr (JsonArray) rows = NULL;

  if (!is_of_step (guide, field->origin.catalog) || is_own_key (field))
    return TRUE;

  rows = rv_catalogs_look_up (rv_review_get_project (guide->review), field->origin.catalog,
                              field->origin.column, value, 1, NULL);
  return rows == NULL || rv_json_length (rows) > 0;
}

/* A field that is its own key is on the page, so only a rule calls for the catalog's spelling. */
static gboolean
needs_catalog (const RvGuide *guide, const RvIssue *issue, const RvSlot *slot)
{
  const RvCatalogSource *source = &slot->field->origin;

  if (!is_of_step (guide, source->catalog) || slot->value->source == RV_SOURCE_PERSON)
    return FALSE;
  if (issue->cause == RV_CAUSE_RULE)
    return rule_asks (guide, issue, source->catalog);
  return !is_own_key (slot->field) || slot->value->value == NULL;
}

RvQuestion *
rv_guided_catalog_ask (const RvGuide *guide, const RvIssue *issue)
{
  RvQuestion *question = NULL;
  RvSlot slot;

  for (guint i = 0; question == NULL && rv_guide_find_slot (guide, issue, i, &slot); i++)
    if (needs_catalog (guide, issue, &slot))
      question = ask_about_slot (guide, issue, &slot);
  return question;
}
