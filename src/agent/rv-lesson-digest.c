/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-lesson-digest.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-lessons.h"

#define MIN_WORD 3

typedef struct
{
  guint index;
  int fit;
  gsize size;
} Entry;

char *
rv_lesson_describe (JsonObject *lesson)
{
  GString *text = g_string_new (NULL);

  for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
    if (!rv_text_is_blank (rv_json_string (lesson, part->name)))
      g_string_append_printf (text, "%s: %s\n", part->name, rv_json_string (lesson, part->name));
  return g_string_free (text, FALSE);
}

void
rv_lesson_digest_write_lines (GString *text, JsonArray *lessons)
{
  const char *topic = "";

  for (guint i = 0; i < rv_json_length (lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (lessons, i);

      if (g_ascii_strcasecmp (topic, rv_json_string (lesson, "topic")) != 0)
        g_string_append_printf (text, "Topic %s:\n", rv_json_string (lesson, "topic"));
      topic = rv_json_string (lesson, "topic");
      g_string_append_printf (text, "- [%s] %s\n", rv_json_string (lesson, "name"),
                              rv_json_string (lesson, "line"));
    }
}

static GStrv
list_words_of_case (const RvTransaction *transaction)
{
  g_autoptr (RvSummary) summary = rv_transaction_summarize (transaction);
  g_autoptr (GString) text = g_string_new (summary->title);

  for (guint i = 0; i < transaction->issues->len; i++)
    g_string_append_printf (
        text, " %s %s", ((RvIssue *) transaction->issues->pdata[i])->id,
        rv_message_get_text (((RvIssue *) transaction->issues->pdata[i])->message));
  return g_str_tokenize_and_fold (text->str, NULL, NULL);
}

static Entry
weigh (JsonArray *lessons, guint index, GStrv wanted)
{
  JsonObject *lesson = rv_json_object_at (lessons, index);
  g_autofree char *shown =
      g_strjoin (" ", rv_json_string (lesson, "topic"), rv_json_string (lesson, "name"),
                 rv_json_string (lesson, "line"), NULL);
  g_autofree char *all = g_strjoin (" ", shown, rv_json_string (lesson, "applies_to"), NULL);
  g_auto (GStrv) words = g_str_tokenize_and_fold (all, NULL, NULL);
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  Entry entry = { index, .size = strlen (shown) + sizeof "- [] " };

  for (guint i = 0; words[i] != NULL; i++)
    if (strlen (words[i]) >= MIN_WORD && g_strv_contains ((const char *const *) wanted, words[i]) &&
        g_hash_table_add (shared, words[i]))
      entry.fit += (int) strlen (words[i]);
  return entry;
}

static int
compare_fits (gconstpointer a, gconstpointer b)
{
  return ((const Entry *) b)->fit - ((const Entry *) a)->fit;
}

/* Of Entry, the best fit first. Of two that fit equally well, that is the one that has helped more
 * often. */
static GArray *
rank (JsonArray *lessons, GStrv wanted)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint i = 0; i < rv_json_length (lessons); i++)
    {
      Entry entry = weigh (lessons, i, wanted);

      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_fits);
  return entries;
}

JsonArray *
rv_lesson_digest_find_best (JsonArray *lessons, const char *text, guint limit)
{
  g_auto (GStrv) wanted = g_str_tokenize_and_fold (text, NULL, NULL);
  g_autoptr (GArray) entries = rank (lessons, wanted);
  JsonArray *best = json_array_new ();

  for (guint i = 0; i < MIN (entries->len, limit); i++)
    json_array_add_element (
        best, json_array_dup_element (lessons, g_array_index (entries, Entry, i).index));
  return best;
}

/* Chooses the lessons that fit the issues best, and keeps their order. */
static JsonArray *
choose (JsonArray *lessons, const RvTransaction *transaction, gsize room)
{
  g_auto (GStrv) wanted = list_words_of_case (transaction);
  g_autoptr (GArray) entries = rank (lessons, wanted);
  g_autofree gboolean *taken = g_new0 (gboolean, rv_json_length (lessons) + 1);
  JsonArray *chosen = json_array_new ();

  for (guint i = 0; i < entries->len && g_array_index (entries, Entry, i).size <= room; i++)
    {
      taken[g_array_index (entries, Entry, i).index] = TRUE;
      room -= g_array_index (entries, Entry, i).size;
    }

  for (guint i = 0; i < rv_json_length (lessons); i++)
    if (taken[i])
      json_array_add_object_element (chosen, json_object_ref (rv_json_object_at (lessons, i)));
  return chosen;
}

gboolean
rv_lesson_digest_write (GString *text, RvReview *review, gsize max_bytes, char **note,
                        GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (JsonArray) lessons =
      rv_lessons_list (rv_review_get_project (review), transaction->step->id, error);
  g_autoptr (JsonObject) overview =
      lessons != NULL ? rv_lessons_get (rv_review_get_project (review), transaction->step->id,
                                        RV_LESSON_OVERVIEW, error)
                      : NULL;
  g_autofree char *summary =
      overview != NULL ? rv_text_tidy (rv_json_string (overview, "text")) : NULL;
  g_autoptr (JsonArray) chosen = NULL;

  if (summary == NULL || rv_step_is (transaction->step, "lessons", "off") ||
      (*summary == '\0' && rv_json_length (lessons) == 0))
    return summary != NULL;

  g_string_append (text, "\n# Lessons from earlier reviews\n");
  if (*summary != '\0')
    g_string_append_printf (text, "Overview: %s\n", summary);

  chosen = choose (lessons, transaction, max_bytes - MIN (strlen (summary), max_bytes));
  rv_lesson_digest_write_lines (text, chosen);
  if (note != NULL && rv_json_length (chosen) < rv_json_length (lessons))
    *note = g_strdup_printf (
        ngettext (
            /* Translators: the form follows the first number; the second may be 0 or 1 */
            "The model’s context cannot hold %u lesson, so it got %u.",
            "The model’s context cannot hold all %u lessons, so it got the %u that fit the issues best.",
            rv_json_length (lessons)),
        rv_json_length (lessons), rv_json_length (chosen));
  return TRUE;
}
