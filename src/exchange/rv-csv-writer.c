/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-csv-writer.h"

#include "core/rv-text.h"

struct _RvCsvWriter
{
  GString *text;
  gboolean in_row;
  char separator;
  char decimal_mark;
};

RvCsvWriter *
rv_csv_writer_new (void)
{
  RvCsvWriter *self = g_new0 (RvCsvWriter, 1);

  self->text = g_string_new ("\xEF\xBB\xBF");
  rv_csv_writer_set_marks (self, ',', '.');
  return self;
}

void
rv_csv_writer_set_marks (RvCsvWriter *self, char separator, char decimal_mark)
{
  self->separator = separator;
  self->decimal_mark = decimal_mark;
}

static void
add_cell (RvCsvWriter *self, const char *cell, gboolean quoted)
{
  if (self->in_row)
    g_string_append_c (self->text, self->separator);
  self->in_row = TRUE;
  g_string_append_printf (self->text, quoted ? "\"%s\"" : "%s", cell);
}

/* A spreadsheet that splits at semicolons or tabs ignores our quotes, so a formula could also start
 * after one of those characters. */
void
rv_csv_writer_add_text (RvCsvWriter *self, const char *text)
{
  static GRegex *formula;
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autofree char *inert =
      g_regex_replace (rv_text_regex (&formula, "(^|[;\\t\\r\\n])(?=[\\s\"]*[-=+@－＝＋＠])"),
                       valid, -1, 0, "\\1'", 0, NULL);
  g_autoptr (GString) cell = g_string_new (inert);

  /* Quotes are all that CSV has to tell a reader that leading zeros matter. */
  g_string_replace (cell, "\"", "\"\"", 0);
  add_cell (self, cell->str, *cell->str == '0' || strpbrk (cell->str, "\",;\t\r\n") != NULL);
}

void
rv_csv_writer_add_number (RvCsvWriter *self, const char *number)
{
  static GRegex *plain;
  g_autofree char *cell = NULL;

  if (number == NULL ||
      !g_regex_match (rv_text_regex (&plain, "^-?[0-9]+(\\.[0-9]+)?\\z"), number, 0, NULL))
    {
      rv_csv_writer_add_text (self, number);
      return;
    }

  cell = g_strdelimit (g_strdup (number), ".", self->decimal_mark);
  add_cell (self, cell, strchr (cell, self->separator) != NULL);
}

void
rv_csv_writer_end_row (RvCsvWriter *self)
{
  g_string_append (self->text, "\r\n");
  self->in_row = FALSE;
}

char *
rv_csv_writer_finish (RvCsvWriter *self)
{
  char *text = g_string_free (self->text, FALSE);

  g_free (self);
  return text;
}
