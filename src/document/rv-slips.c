/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-slips.h"

#include <string.h>

#define MIN_LENGTH 5
#define MAX_LENGTH 400
#define LETTERS_FOR_A_SLIP 4
#define MAX_COST 12
#define COST_OF_AN_EDIT 4
#define NEVER 100

struct _RvSlips
{
  GString *key;
  GString *strict; /* for each byte of the key, whether it is in a code or a very short word */
  int budget;
  int edit;
  int n_rows;
  guint8 *costs; /* a row of the table of edit distances for each character that was read */
};

static guint8 *
get_row (const RvSlips *self, int length)
{
  return self->costs + length * (self->key->len + 1);
}

static int
cost_to_lose (const RvSlips *self, gsize index)
{
  return self->strict->str[index] ? NEVER : self->edit;
}

static int
cost_to_read (const RvSlips *self, gsize index, char c)
{
  char own = self->key->str[index];

  if (c == own)
    return 0;
  if (rv_text_look_alike (c, own) &&
      (!self->strict->str[index] || g_ascii_isdigit (c) || g_ascii_isdigit (own)))
    return 1;
  return g_ascii_isdigit (c) ? NEVER : cost_to_lose (self, index);
}

RvSlips *
rv_slips_new (const char *text, gboolean is_lenient)
{
  g_autoptr (RvSlips) self = g_new0 (RvSlips, 1);
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  self->key = g_string_new (NULL);
  self->strict = g_string_new (NULL);
  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *folded = rv_text_fold (*word, RV_FOLD_PUNCTUATION);
      char is_strict = (char) (strlen (folded) <= 2 || strpbrk (folded, G_CSET_DIGITS) != NULL);

      g_string_append (self->key, folded);
      while (self->strict->len < self->key->len)
        g_string_append_c (self->strict, is_strict);
    }
  if (self->key->len < MIN_LENGTH || self->key->len > MAX_LENGTH)
    return NULL;

  self->budget = MIN ((int) self->key->len / LETTERS_FOR_A_SLIP, MAX_COST);
  self->edit = is_lenient ? COST_OF_AN_EDIT : NEVER;
  self->n_rows = (int) self->key->len + MAX_COST;
  self->costs = g_new0 (guint8, (self->key->len + 1) * self->n_rows);
  for (gsize i = 0; i < self->key->len; i++)
    self->costs[i + 1] = MIN (self->costs[i] + cost_to_lose (self, i), NEVER);
  return g_steal_pointer (&self);
}

void
rv_slips_free (RvSlips *self)
{
  g_string_free (self->key, TRUE);
  g_string_free (self->strict, TRUE);
  g_free (self->costs);
  g_free (self);
}

gboolean
rv_slips_read (RvSlips *self, int position, char c)
{
  int added = g_ascii_isdigit (c) ? NEVER : self->edit;
  const guint8 *above;
  guint8 *row;
  int least;

  if (position + 1 >= self->n_rows)
    return FALSE;

  above = get_row (self, position);
  row = get_row (self, position + 1);
  least = row[0] = MIN (above[0] + added, NEVER);
  for (gsize i = 0; i < self->key->len; i++)
    {
      int cost = MIN (above[i + 1] + added, row[i] + cost_to_lose (self, i));

      if (above[i] <= self->budget)
        cost = MIN (cost, above[i] + cost_to_read (self, i, c));
      row[i + 1] = MIN (cost, NEVER);
      least = MIN (least, cost);
    }
  return least <= self->budget;
}

int
rv_slips_get_cost (const RvSlips *self, int length)
{
  int cost = get_row (self, length)[self->key->len];

  return cost <= self->budget ? cost : -1;
}
