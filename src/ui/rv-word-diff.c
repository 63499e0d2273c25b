/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-word-diff.h"

#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* Texts that would need a larger table are shown as replaced from their first difference on. */
#define MAX_CELLS 4000000

typedef enum
{
  KEPT,
  REMOVED,
  ADDED,
} Fate;

/* A word or a punctuation mark, and the white space before it. */
typedef struct
{
  const char *space;
  const char *start;
  const char *end;
} Word;

typedef struct
{
  GString *text;
  PangoAttrList *attributes;
  Fate last;
} Writer;

static GArray *
split (const char *text)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));

  for (const char *p = text; *p != '\0';)
    {
      Word word = { p };

      while (g_unichar_isspace (g_utf8_get_char (p)))
        p = g_utf8_next_char (p);
      for (word.start = p; g_unichar_isalnum (g_utf8_get_char (p));)
        p = g_utf8_next_char (p);
      if (p == word.start && *p != '\0')
        p = g_utf8_next_char (p);
      word.end = p;
      g_array_append_val (words, word);
    }
  return words;
}

static gboolean
is_same (const Word *a, const Word *b)
{
  return a->end - a->start == b->end - b->start &&
         memcmp (a->start, b->start, a->end - a->start) == 0;
}

static void
mark (Writer *writer, PangoAttribute *attribute, gsize start)
{
  attribute->start_index = start;
  attribute->end_index = writer->text->len;
  pango_attr_list_change (writer->attributes, attribute);
}

static void
write_word (Writer *writer, const Word *word, Fate fate)
{
  gsize start = writer->text->len;

  if (word->space == word->start && writer->last == REMOVED && fate != REMOVED &&
      (fate == ADDED || g_unichar_isalnum (g_utf8_get_char (word->start))))
    g_string_append_c (writer->text, ' ');
  g_string_append_len (writer->text, word->space, word->start - word->space);
  if (fate != writer->last)
    start = writer->text->len;
  g_string_append_len (writer->text, word->start, word->end - word->start);
  writer->last = fate;

  if (fate == KEPT)
    return;
  mark (writer,
        fate == ADDED ? pango_attr_underline_new (PANGO_UNDERLINE_SINGLE)
                      : pango_attr_strikethrough_new (TRUE),
        start);
  mark (writer,
        fate == ADDED ? pango_attr_background_new (0x2e2e, 0xc2c2, 0x7e7e)
                      : pango_attr_background_new (0xe0e0, 0x1b1b, 0x2424),
        start);
  mark (writer, pango_attr_background_alpha_new (0x3400), start);
}

/* Builds the table for the longest common subsequence. Cell (i, j) counts the words that the texts
 * have in common from word i of @before and word j of @after on. */
static guint16 *
count_common (const Word *before, gsize n, const Word *after, gsize m)
{
  guint16 *table = g_new0 (guint16, (n + 1) * (m + 1));

  for (gsize i = n; i-- > 0;)
    for (gsize j = m; j-- > 0;)
      {
        guint16 *cell = &table[i * (m + 1) + j];

        *cell = is_same (&before[i], &after[j]) ? cell[m + 2] + 1 : MAX (cell[1], cell[m + 1]);
      }
  return table;
}

static void
write_difference (Writer *writer, const Word *before, gsize n, const Word *after, gsize m)
{
  g_autofree guint16 *table = NULL;

  for (; n > 0 && m > 0 && is_same (before, after); n--, m--, before++)
    write_word (writer, after++, KEPT);
  if (n * m <= MAX_CELLS)
    table = count_common (before, n, after, m);

  for (gsize i = 0, j = 0; i < n || j < m;)
    if (table != NULL && i < n && j < m && is_same (&before[i], &after[j]))
      {
        write_word (writer, &after[j++], KEPT);
        i++;
      }
    else if (i < n && (j == m || table == NULL ||
                       table[(i + 1) * (m + 1) + j] >= table[i * (m + 1) + j + 1]))
      write_word (writer, &before[i++], REMOVED);
    else
      write_word (writer, &after[j++], ADDED);
}

static GtkWidget *
finish_label (Writer *writer, const char *classes)
{
  GtkWidget *label = rv_wrapping_label_new (writer->text->str, classes);

  gtk_label_set_attributes (GTK_LABEL (label), writer->attributes);
  g_string_free (writer->text, TRUE);
  pango_attr_list_unref (writer->attributes);
  return label;
}

GtkWidget *
rv_word_diff_new (const char *before, const char *after)
{
  g_autoptr (GArray) went = split (before != NULL ? before : "");
  g_autoptr (GArray) came = split (after != NULL ? after : "");
  g_autofree char *spoken =
      g_strdup_printf (_ ("Before: %s\nAfter: %s"), went->len > 0 ? before : _ ("Nothing"),
                       came->len > 0 ? after : _ ("Nothing"));
  Writer writer = { g_string_new (NULL), pango_attr_list_new () };
  GtkWidget *label;

  write_difference (&writer, (Word *) went->data, went->len, (Word *) came->data, came->len);
  label = finish_label (&writer, NULL);
  rv_widget_set_label (label, spoken);
  return label;
}

GtkWidget *
rv_word_diff_legend_new (void)
{
  const char *removed = C_ ("words", "removed");
  const char *added = C_ ("words", "added");
  /* Translators: followed by "removed", struck out, and "added", underlined */
  Writer writer = { g_string_new (_ ("Words are marked as:")), pango_attr_list_new () };

  g_string_append_c (writer.text, ' ');
  write_word (&writer, &(Word){ removed, removed, removed + strlen (removed) }, REMOVED);
  write_word (&writer, &(Word){ added, added, added + strlen (added) }, ADDED);
  return finish_label (&writer, "caption");
}
