/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-statements.h"

#include "core/rv-language.h"
#include "core/rv-text.h"

#define WORDS(choices) "(?i)(?<![\\p{L}_])(?:" choices ")(?![\\p{L}_])"

/* The words come from the section "prose" of the language packs. */
#define CHANGED "{{prose.changed}}|→|->"
#define ADDED "{{prose.added}}"
#define DELETED "{{prose.deleted}}"
#define VERB CHANGED "|" ADDED "|" DELETED
#define HOLDS "{{prose.holds}}"
#define ROW "{{prose.row}}"
#define SETTLED "{{prose.settled}}"
#define ALL "{{prose.all}}"
#define NONE_LEFT "{{prose.none_left}}"
#define HEDGE "{{prose.hedges}}"
#define AND "{{prose.and}}"

/* Others change things too: "the vendor changed its IBAN", "a corrected invoice". */
#define BY_OTHERS WORDS ("{{prose.others}}") " (?:{{prose.auxiliaries}} )?(?:" VERB ")"
#define AS_ADJECTIVE WORDS ("{{prose.indefinite_articles}} (?:" VERB ")")

typedef struct
{
  int start;
  int end;
  const RvField *field;
} Mention;

static gboolean
find (GRegex **cache, const char *pattern, const char *text, int *start, int *end)
{
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (rv_languages_regex (cache, pattern), text, 0, &info) &&
         g_match_info_fetch_pos (info, 0, start, end);
}

/* Of two names in one place the longer counts: "net total" is not "total". */
static void
add_mentions (GArray *mentions, const char *clause, const RvField *field, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strdup_printf (WORDS ("%s"), escaped);
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  for (g_regex_match (regex, clause, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      Mention mention = { .field = field };
      gboolean longest = TRUE;

      g_match_info_fetch_pos (info, 0, &mention.start, &mention.end);
      for (guint i = mentions->len; i-- > 0;)
        {
          const Mention *other = &g_array_index (mentions, Mention, i);

          if (other->start >= mention.end || other->end <= mention.start)
            continue;
          if (other->end - other->start >= mention.end - mention.start)
            longest = FALSE;
          else
            g_array_remove_index (mentions, i);
        }
      if (longest)
        g_array_append_val (mentions, mention);
    }
}

static int
compare_mentions (gconstpointer a, gconstpointer b)
{
  return ((const Mention *) a)->start - ((const Mention *) b)->start;
}

static GArray *
find_mentions (const char *clause, const RvTransaction *transaction)
{
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (Mention));

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      GPtrArray *fields = ((RvDocument *) transaction->documents->pdata[i])->klass->fields;

      for (guint j = 0; j < fields->len; j++)
        {
          const RvField *field = fields->pdata[j];
          g_autofree char *spaced = g_strdelimit (g_strdup (field->name), "_", ' ');

          add_mentions (mentions, clause, field, field->title);
          add_mentions (mentions, clause, field, field->name);
          add_mentions (mentions, clause, field, spaced);
        }
    }

  g_array_sort (mentions, compare_mentions);
  return mentions;
}

/* Whether nothing but small words stands between two places. */
static gboolean
are_joined (const char *clause, int start, int end)
{
  static GRegex *small;
  g_autofree char *between = g_strndup (clause + start, MAX (end - start, 0));

  return g_regex_match (rv_languages_regex (&small, "(?i)^(?:\\W|{{prose.small_words}})*$"),
                        between, 0, NULL);
}

/* The fields named right after the verb or, in the passive, right before it. */
static void
read_objects (RvStatement *statement, const RvTransaction *transaction, int start, int end)
{
  g_autoptr (GArray) mentions = find_mentions (statement->clause, transaction);

  for (guint i = 0; i < mentions->len; i++)
    {
      const Mention *mention = &g_array_index (mentions, Mention, i);

      if (mention->start >= end && are_joined (statement->clause, end, mention->start))
        {
          g_ptr_array_add (statement->objects, (gpointer) mention->field);
          end = mention->end;
        }
    }

  for (guint i = statement->objects->len == 0 ? mentions->len : 0; i-- > 0;)
    {
      const Mention *mention = &g_array_index (mentions, Mention, i);

      if (mention->end <= start && are_joined (statement->clause, mention->end, start))
        {
          g_ptr_array_add (statement->objects, (gpointer) mention->field);
          start = mention->start;
        }
    }
}

static char *
read_value (const char *text)
{
  static GRegex *regex;
  int start;
  int end;

  return find (&regex, "(?i)^(?:.*?\\b{{prose.to}})? \\K\\S*[0-9](?:[^,;]|,(?=[0-9]))*", text,
               &start, &end)
             ? g_strndup (text + start, end - start)
             : NULL;
}

static void
read_change (RvStatement *statement, const RvTransaction *transaction, const char *before,
             int start, int end)
{
  static GRegex *pronoun;
  static GRegex *row;
  static GRegex *to;
  g_autoptr (GArray) mentions = NULL;
  gboolean is_arrow = !g_unichar_isalpha (g_utf8_get_char (statement->clause + start));

  statement->kind = RV_STATEMENT_CHANGED;
  if (g_regex_match (rv_languages_regex (&row, WORDS (ROW)), statement->clause, 0, NULL))
    return;

  read_objects (statement, transaction,
                is_arrow ? (int) strcspn (statement->clause, G_CSET_DIGITS) : start, end);
  if (statement->objects->len == 1 &&
      (is_arrow || g_regex_match (rv_languages_regex (&to, WORDS ("{{prose.to}}")),
                                  statement->clause + end, 0, NULL)))
    statement->value = read_value (statement->clause + end);

  statement->one_of = statement->objects->len == 0 &&
                      g_regex_match (rv_languages_regex (&pronoun, "(?i)^\\w+ {{prose.it}}\\b"),
                                     statement->clause + start, 0, NULL);
  mentions = find_mentions (statement->one_of ? before : "", transaction);
  for (guint i = 0; i < mentions->len; i++)
    g_ptr_array_add (statement->objects, (gpointer) g_array_index (mentions, Mention, i).field);
}

static void
read_holding (RvStatement *statement, const RvTransaction *transaction, int start, int end)
{
  static GRegex *sum;

  read_objects (statement, transaction, start, end);
  statement->value = read_value (statement->clause + end);
  if (statement->objects->len == 1 && statement->value != NULL &&
      !g_regex_match (rv_languages_regex (&sum, WORDS ("{{prose.arithmetic}}") "|\\+"),
                      statement->clause, 0, NULL))
    statement->kind = RV_STATEMENT_HAS_VALUE;
}

/* @before is the clause before it. */
static void
read_clause (RvStatement *statement, const RvTransaction *transaction, const char *before)
{
  static GRegex *cache[9];
  const char *text = statement->clause;
  int start;
  int end;
  gboolean is_of_row = find (&cache[5], WORDS (ROW), text, &start, &end);

  if (find (&cache[0], WORDS (NONE_LEFT), text, &start, &end))
    statement->kind = RV_STATEMENT_SETTLED_ALL;
  else if (find (&cache[1], WORDS (HEDGE) "|" BY_OTHERS "|" AS_ADJECTIVE, text, &start, &end))
    statement->kind = RV_STATEMENT_NONE;
  else if (find (&cache[2], WORDS (CHANGED), text, &start, &end))
    read_change (statement, transaction, before, start, end);
  else if (find (&cache[8], WORDS (HOLDS), text, &start, &end))
    read_holding (statement, transaction, start, end);
  else if (find (&cache[3], WORDS (SETTLED), text, &start, &end))
    statement->kind = find (&cache[4], WORDS (ALL), text, &start, &end) ? RV_STATEMENT_SETTLED_ALL
                                                                        : RV_STATEMENT_SETTLED;
  else if (is_of_row && find (&cache[6], WORDS (ADDED), text, &start, &end))
    statement->kind = RV_STATEMENT_ADDED_ROW;
  else if (is_of_row && find (&cache[7], WORDS (DELETED), text, &start, &end))
    statement->kind = RV_STATEMENT_DELETED_ROW;
}

static const RvField *
find_subject (const char *clause, const RvTransaction *transaction)
{
  g_autoptr (GArray) mentions = find_mentions (clause, transaction);

  return mentions->len == 1 ? g_array_index (mentions, Mention, 0).field : NULL;
}

static void
statement_clear (gpointer data)
{
  RvStatement *self = data;

  g_free (self->clause);
  g_free (self->value);
  g_ptr_array_unref (self->objects);
}

/* "Corrected A and deleted B" is two clauses, but "corrected A and B" is one. */
static GStrv
split_clauses (const char *sentence)
{
  static GRegex *second_verb;
  static GRegex *joint;
  g_autofree char *parted = g_regex_replace (
      rv_languages_regex (&second_verb, "(?:" WORDS (VERB) ").*?\\K(?:,| " AND ")(?= (?:(?!, | " AND
                                                           " ).)*?" WORDS (VERB) ")"),
      sentence, -1, 0, ";", 0, NULL);

  return g_regex_split (
      rv_languages_regex (
          &joint,
          "[;()—]|:(?! {{prose.none}}| [^:;]*(?:→|->))|,(?= {{prose.clause_starts}}\\b)|" WORDS (
              "{{prose.conjunctions}}")),
      parted != NULL ? parted : sentence, 0);
}

GArray *
rv_statements_read (const char *text, const RvTransaction *transaction)
{
  static GRegex *stop;
  static GRegex *hedge;
  GArray *statements = g_array_new (FALSE, FALSE, sizeof (RvStatement));
  g_auto (GStrv) sentences = g_regex_split (rv_text_regex (&stop, "[.!?](?:\\s+|$)|\\n"), text, 0);

  g_array_set_clear_func (statements, statement_clear);
  for (guint i = 0; sentences[i] != NULL; i++)
    {
      g_auto (GStrv) clauses = split_clauses (sentences[i]);
      const char *before = "";
      gboolean hedged =
          g_regex_match (rv_languages_regex (&hedge, WORDS (HEDGE)), sentences[i], 0, NULL);

      for (guint j = 0; clauses[j] != NULL; j++)
        {
          RvStatement statement = { rv_text_tidy (clauses[j]), .hedged = hedged,
                                    .objects = g_ptr_array_new () };

          read_clause (&statement, transaction, before);
          statement.subject = find_subject (statement.clause, transaction);
          before = *statement.clause != '\0' ? statement.clause : before;
          g_array_append_val (statements, statement);
        }
    }
  return statements;
}
