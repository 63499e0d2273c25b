/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-sidebar.h"

static gboolean
is_left_of_cells (const RvPrintedRow *row, const RvPhrase *phrase)
{
  for (guint i = 0; i < row->cells->len; i++)
    {
      GPtrArray *cell = row->cells->pdata[i];

      for (guint j = 0; j < cell->len; j++)
        if (((RvSpan *) cell->pdata[j])->box.left < phrase->box.right)
          return FALSE;
    }
  return TRUE;
}

gboolean
rv_sidebar_has (GPtrArray *rows, const RvPhrase *phrase)
{
  const RvLine *line = phrase->line;

  for (guint i = 0; i < rows->len && phrase->box.right < line->page_width / 3; i++)
    {
      const RvPrintedRow *row = rows->pdata[i];

      if (line->index >= row->first_line && line->index <= row->last_line)
        return is_left_of_cells (row, phrase);
    }
  return FALSE;
}
