/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-missing-columns.h"

#include <glib/gi18n.h>

#include "store/rv-catalogs.h"

typedef struct
{
  char *catalog;
  char *column;
  gboolean is_key;
} Column;

struct _RvMissingColumns
{
  GArray *columns;
};

static void
column_clear (gpointer data)
{
  Column *column = data;

  g_free (column->catalog);
  g_free (column->column);
}

RvMissingColumns *
rv_missing_columns_new (void)
{
  RvMissingColumns *self = g_new (RvMissingColumns, 1);

  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  g_array_set_clear_func (self->columns, column_clear);
  return self;
}

void
rv_missing_columns_free (RvMissingColumns *self)
{
  g_array_unref (self->columns);
  g_free (self);
}

void
rv_missing_columns_note (RvMissingColumns *self, const char *catalog, const char *column,
                         gboolean is_key)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *known = &g_array_index (self->columns, Column, i);

      if (g_str_equal (known->catalog, catalog) && g_str_equal (known->column, column))
        {
          known->is_key |= is_key;
          return;
        }
    }
  g_array_append_vals (self->columns, &(Column){ g_strdup (catalog), g_strdup (column), is_key },
                       1);
}

void
rv_missing_columns_forget (RvMissingColumns *self)
{
  g_array_set_size (self->columns, 0);
}

void
rv_missing_columns_report (RvMissingColumns *self, RvProject *project, GPtrArray *issues,
                           GPtrArray *unchecked)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = &g_array_index (self->columns, Column, i);
      g_autoptr (RvCatalog) catalog = rv_catalogs_get (project, column->catalog, NULL);
      g_autofree char *subject = g_strconcat (column->catalog, ".", column->column, NULL);
      RvIssue *issue;

      if (catalog == NULL)
        continue;

      issue = rv_issue_new (
          RV_ISSUE_WARNING, RV_CAUSE_MISSING_COLUMN, 0, subject,
          _ ("The catalog “%s” has no column for “%s”, so the rules that need it could not be checked."),
          catalog->name, column->column);
      issue->person_only = column->is_key;
      g_ptr_array_add (column->is_key ? issues : unchecked, issue);
    }
}
