/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-csv.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-language.h"
#include "core/rv-text.h"

#define BOM "\xef\xbb\xbf"
#define SEPARATORS "\t;|,"

/* How many rows are sampled to find the separator and the header. */
#define SAMPLE_ROWS 50

/* Sheets that were once formatted to their edge are saved with every empty cell. */
#define MAX_SAVED_COLUMNS 16384

typedef struct
{
  const char *at;
  const char *end;
  guint line;
  char separator; /* NUL for a single column */
} Cursor;

typedef struct
{
  Cursor start;
  guint width;  /* the number of its cells */
  guint extent; /* the cells up to the last that is not empty */
  guint filled;
  gboolean follows_gap;
} Shape;

struct _RvCsv
{
  GBytes *bytes;
  Cursor cursor;
  GPtrArray *header; /* including its empty cells */
  GPtrArray *titles;
  GPtrArray *cells;
  GPtrArray *row; /* those of @cells that are under a title */
  Shape shape;
  guint n_rows; /* the rows returned so far */
  Shape header_shape;
};

static gboolean
is_line_end (const Cursor *cursor)
{
  return cursor->at == cursor->end || *cursor->at == '\n' || *cursor->at == '\r';
}

static gboolean
is_cell_end (const Cursor *cursor)
{
  return is_line_end (cursor) || *cursor->at == cursor->separator;
}

static gboolean
skip (Cursor *cursor, const char *text)
{
  gsize length = strlen (text);

  if ((gsize) (cursor->end - cursor->at) < length ||
      g_ascii_strncasecmp (cursor->at, text, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

static gboolean
skip_line_end (Cursor *cursor)
{
  if (!skip (cursor, "\r\n") && !skip (cursor, "\n") && !skip (cursor, "\r"))
    return FALSE;
  cursor->line++;
  return TRUE;
}

static void
skip_spaces (Cursor *cursor)
{
  while (!is_cell_end (cursor) && g_ascii_isspace (*cursor->at))
    cursor->at++;
}

static gboolean
read_quoted (Cursor *cursor, GString *cell, GError **error)
{
  guint line = cursor->line;

  while (cursor->at < cursor->end)
    if (is_line_end (cursor) && skip_line_end (cursor))
      g_string_append_c (cell, '\n');
    else if (*cursor->at != '"')
      g_string_append_c (cell, *cursor->at++);
    else if (skip (cursor, "\"\""))
      g_string_append_c (cell, '"');
    else
      {
        cursor->at++;
        skip_spaces (cursor);
        return is_cell_end (cursor) ||
               rv_fail (error, RV_ERROR_INVALID,
                        _ ("A quoted cell in line %u goes on after its closing quote. A quote "
                           "inside a cell must be doubled."),
                        line);
      }
  return rv_fail (error, RV_ERROR_INVALID, _ ("A quote in line %u is never closed."), line);
}

/* Also trims no-break spaces, which come with pasted text. */
static char *
dup_trimmed (const char *start, const char *end)
{
  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (start < end && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);

  /* Unwraps ="0123", the formula that keeps a spreadsheet from dropping leading zeros. */
  if (end - start >= 3 && start[0] == '=' && start[1] == '"' &&
      memchr (start + 2, '"', end - start - 2) == end - 1)
    return g_strndup (start + 2, end - start - 3);
  return g_strndup (start, end - start);
}

static char *
read_cell (Cursor *cursor, GError **error)
{
  const char *start;

  skip_spaces (cursor);
  if (skip (cursor, "\""))
    {
      g_autoptr (GString) cell = g_string_new (NULL);

      return read_quoted (cursor, cell, error) ? dup_trimmed (cell->str, cell->str + cell->len)
                                               : NULL;
    }

  for (start = cursor->at; !is_cell_end (cursor); cursor->at++)
    ;
  return dup_trimmed (start, cursor->at);
}

static gboolean
fail_too_wide (const Shape *shape, GError **error)
{
  return rv_fail (error, RV_ERROR_INVALID, _ ("Line %u has more than %d columns."),
                  shape->start.line, RV_CSV_MAX_COLUMNS);
}

static gboolean
read_line (Cursor *cursor, GPtrArray *cells, Shape *shape, GError **error)
{
  g_ptr_array_set_size (cells, 0);
  shape->start = *cursor;

  for (;; cursor->at++)
    {
      char *cell = read_cell (cursor, error);

      if (cell == NULL)
        return FALSE;

      g_ptr_array_add (cells, cell);
      shape->width = cells->len;
      shape->extent = *cell != '\0' ? cells->len : shape->extent;
      shape->filled += *cell != '\0';

      if (strlen (cell) > RV_CSV_MAX_CELL_BYTES)
        return rv_fail (error, RV_ERROR_INVALID, _ ("A cell in line %u is longer than %d bytes."),
                        shape->start.line, RV_CSV_MAX_CELL_BYTES);
      if (shape->width > MAX_SAVED_COLUMNS)
        return fail_too_wide (shape, error);
      if (is_line_end (cursor))
        break;
    }
  skip_line_end (cursor);
  return TRUE;
}

/* Passes over empty rows. FALSE at the end, or with @error set. */
static gboolean
read_row (Cursor *cursor, GPtrArray *cells, Shape *shape, GError **error)
{
  for (gboolean follows_gap = FALSE; cursor->at < cursor->end; follows_gap = TRUE)
    {
      *shape = (Shape){ .follows_gap = follows_gap };
      if (!read_line (cursor, cells, shape, error))
        return FALSE;
      if (shape->filled > 0)
        return TRUE;
    }
  return FALSE;
}

/* Returns the index of the header. Rows of one cell may come above it, and so may a block of
 * narrower rows that an empty row sets apart. No other row is skipped, since it could be a header
 * that lacks one title. */
static guint
find_header (const Shape *rows, guint n_rows)
{
  guint header = 0, widest;

  while (header < n_rows && rows[header].filled < 2)
    header++;
  if (header == n_rows)
    return 0;

  widest = rows[header].extent;
  for (guint i = header + 1; i < n_rows; i++)
    if (rows[i].extent > widest)
      return rows[i].follows_gap ? i : header;
  return header;
}

static gboolean
fits (const Shape *row, const Shape *header)
{
  return row->width >= header->extent && row->extent <= header->width;
}

/* How the file looks with one separator. */
typedef struct
{
  Cursor header;
  guint width;
  guint n_fitting; /* counts the header and the rows that fit it */
  gboolean is_table;
} Dialect;

static Dialect
try_separator (Cursor cursor, char separator)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  Shape rows[SAMPLE_ROWS];
  Dialect dialect = { cursor };
  guint n_rows = 0, n_split = 0, header;

  dialect.header.separator = cursor.separator = separator;
  while (n_rows < SAMPLE_ROWS && read_row (&cursor, cells, &rows[n_rows], NULL))
    n_rows++;
  if (n_rows == 0)
    return dialect;

  header = find_header (rows, n_rows);
  dialect.header = rows[header].start;
  dialect.width = rows[header].extent;
  for (guint i = header; i < n_rows; i++)
    {
      n_split += rows[i].width > 1;
      dialect.n_fitting += fits (&rows[i], &rows[header]);
    }

  /* If the first row splits, the file has columns, however ragged they are. If a title line was
   * skipped, most of the rows must split too, since a plain list of names has a comma here and
   * there. */
  dialect.is_table = header + 1 < n_rows && rows[header].width > 1 && rows[header + 1].width > 1 &&
                     n_split * 2 > n_rows - header;
  if (!dialect.is_table && rows[0].width < 2)
    dialect.n_fitting = 0;
  return dialect;
}

/* The separator that finds the earlier header wins, since decimal commas split every row except the
 * header. */
static gboolean
is_better (const Dialect *one, const Dialect *other)
{
  if (one->is_table != other->is_table)
    return one->is_table;
  if (one->is_table && one->header.line != other->header.line)
    return one->header.line < other->header.line;
  if (one->n_fitting != other->n_fitting)
    return one->n_fitting > other->n_fitting;
  return one->n_fitting > 0 && one->width > other->width;
}

/* Excel's first line "sep=;". */
static char
read_stated_separator (Cursor *cursor)
{
  Cursor after = *cursor;
  char separator;

  skip (&after, "\"");
  if (!skip (&after, "sep=") || is_line_end (&after) || (guchar) *after.at >= 0x80)
    return '\0';

  separator = *after.at;
  while (!is_line_end (&after))
    after.at++;
  skip_line_end (&after);
  *cursor = after;
  return separator;
}

static Cursor
find_table (Cursor cursor)
{
  Dialect best;
  char stated;

  skip (&cursor, BOM);
  stated = read_stated_separator (&cursor);
  best = try_separator (cursor, stated);

  for (const char *separator = SEPARATORS; stated == '\0' && *separator != '\0'; separator++)
    {
      Dialect dialect = try_separator (cursor, *separator);

      if (is_better (&dialect, &best))
        best = dialect;
    }
  return best.header;
}

static gboolean
check_text (Cursor cursor, GError **error)
{
  if (g_utf8_validate_len (cursor.at, cursor.end - cursor.at, &cursor.end))
    return TRUE;

  while (cursor.at < cursor.end)
    if (!skip_line_end (&cursor))
      cursor.at++;
  return rv_fail (
      error, RV_ERROR_INVALID,
      _ ("Line %u is not UTF-8 text. Save the file from your spreadsheet as “CSV UTF-8”."),
      cursor.line);
}

RvCsv *
rv_csv_new (GBytes *bytes, GError **error)
{
  g_autoptr (RvCsv) self = g_new0 (RvCsv, 1);
  g_autoptr (GError) cause = NULL;
  gsize size = g_bytes_get_size (bytes);
  const char *text = size > 0 ? g_bytes_get_data (bytes, NULL) : "";

  self->bytes = g_bytes_ref (bytes);
  self->cursor = (Cursor){ text, text + size, 1 };
  self->header = g_ptr_array_new_with_free_func (g_free);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->titles = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->row = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  if (!check_text (self->cursor, error))
    return NULL;

  self->cursor = find_table (self->cursor);
  if (!read_row (&self->cursor, self->header, &self->shape, &cause))
    {
      if (cause == NULL)
        g_set_error_literal (&cause, RV_ERROR, RV_ERROR_INVALID, _ ("The file is empty."));
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  if (self->shape.filled > RV_CSV_MAX_COLUMNS)
    {
      fail_too_wide (&self->shape, error);
      return NULL;
    }

  self->header_shape = self->shape;
  for (guint i = 0; i < self->header->len; i++)
    if (*(char *) self->header->pdata[i] != '\0')
      g_ptr_array_add (self->titles, self->header->pdata[i]);
  return g_steal_pointer (&self);
}

void
rv_csv_free (RvCsv *self)
{
  g_bytes_unref (self->bytes);
  g_ptr_array_unref (self->header);
  g_ptr_array_unref (self->titles);
  g_ptr_array_unref (self->cells);
  g_ptr_array_unref (self->row);
  g_free (self);
}

const char *const *
rv_csv_get_titles (RvCsv *self)
{
  return (const char *const *) self->titles->pdata;
}

guint
rv_csv_get_line (RvCsv *self)
{
  return self->shape.start.line;
}

static gboolean
pick_cells (RvCsv *self, GError **error)
{
  guint line = rv_csv_get_line (self);

  if (!fits (&self->shape, &self->header_shape))
    return rv_fail (error, RV_ERROR_INVALID,
                    ngettext ("Line %u has %u cell, but the header has %u.",
                              "Line %u has %u cells, but the header has %u.", self->shape.width),
                    line, self->shape.width, self->header_shape.extent);

  g_ptr_array_set_size (self->row, 0);
  for (guint i = 0; i < MIN (self->cells->len, self->header->len); i++)
    if (*(char *) self->header->pdata[i] != '\0')
      g_ptr_array_add (self->row, self->cells->pdata[i]);
    else if (*(char *) self->cells->pdata[i] != '\0')
      return rv_fail (error, RV_ERROR_INVALID,
                      _ ("Line %u has a value in column %u, which has no title in line %u. "
                         "Give it one, or remove that line if it is not the header."),
                      line, i + 1, self->header_shape.start.line);
  return TRUE;
}

/* Whether the row is one of units or dashes right under the header, such as ";;(EUR);%" or
 * "---;---". */
static gboolean
is_units (RvCsv *self)
{
  static GRegex *unit;
  GRegex *regex = rv_text_regex (&unit, "^(?:\\(\\D*\\)|\\[\\D*\\]|[-–=%\\p{Sc}]*)\\z");

  for (guint i = 0; i < self->row->len; i++)
    if (!g_regex_match (regex, self->row->pdata[i], 0, NULL))
      return FALSE;
  return TRUE;
}

/* Reads only the digits of @cell. A column is formatted alike throughout, so these numbers add up
 * whatever its dots and commas mean. */
static gint64
read_digits (const char *cell)
{
  gint64 number = 0;

  for (const char *c = cell; *c != '\0' && number < G_MAXINT64 / 100000000; c++)
    number = g_ascii_isdigit (*c) ? number * 10 + g_ascii_digit_value (*c) : number;
  return *cell == '-' ? -number : number;
}

/* Whether the row is one of totals. A vendor may be called Total, so that word is not enough: the
 * row must also be the last, have an empty cell, and have a cell that is the sum of its column. */
static gboolean
is_total (RvCsv *self)
{
  static GRegex *word;
  g_autoptr (GPtrArray) cells = NULL;
  g_autofree gint64 *sums = NULL;
  Cursor cursor = self->cursor;
  Shape shape;

  if (self->n_rows < 2 || self->shape.filled == self->row->len ||
      !g_regex_match (rv_languages_regex (&word, "(?i)^{{catalogs.total_rows}}:?\\z"),
                      self->row->pdata[0], 0, NULL))
    return FALSE;

  cells = g_ptr_array_new_with_free_func (g_free);
  if (read_row (&cursor, cells, &shape, NULL))
    return FALSE;

  sums = g_new0 (gint64, self->cells->len);
  cursor = self->header_shape.start;
  read_row (&cursor, cells, &shape, NULL);
  while (read_row (&cursor, cells, &shape, NULL) && shape.start.at < self->shape.start.at)
    for (guint i = 0; i < MIN (cells->len, self->cells->len); i++)
      sums[i] += read_digits (cells->pdata[i]);

  for (guint i = 0; i < self->cells->len; i++)
    if (sums[i] != 0 && sums[i] == read_digits (self->cells->pdata[i]))
      return TRUE;
  return FALSE;
}

const char *const *
rv_csv_read (RvCsv *self, GError **error)
{
  /* A report repeats its header on each page. */
  while (read_row (&self->cursor, self->cells, &self->shape, error) && pick_cells (self, error))
    if (!g_strv_equal ((const char *const *) self->row->pdata, rv_csv_get_titles (self)) &&
        !(self->n_rows == 0 && is_units (self)) && !is_total (self))
      {
        self->n_rows++;
        return (const char *const *) self->row->pdata;
      }
  return NULL;
}
