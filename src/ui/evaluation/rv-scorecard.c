/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/evaluation/rv-scorecard.h"

#include "core/rv-json.h"
#include "evaluation/rv-evaluation.h"
#include "evaluation/rv-score.h"
#include "ui/rv-widgets.h"

#define MAX_MISSES_SHOWN 200

static GtkWidget *
attach (GtkGrid *grid, const char *text, const char *classes, int column, int row)
{
  GtkWidget *label = rv_wrapping_label_new (text, classes);

  gtk_label_set_xalign (GTK_LABEL (label), column > 0 ? 1 : 0);
  gtk_widget_set_hexpand (label, column == 0);
  gtk_grid_attach (grid, label, column, row, 1, 1);
  return label;
}

/* Returns the index of the next free column. */
static int
add_columns (GtkGrid *grid, JsonObject *report, int column)
{
  JsonArray *passes = rv_json_array (report, "passes");

  for (guint pass = 0; pass < rv_json_length (passes); pass++, column++)
    {
      JsonObject *totals = rv_json_object_at (passes, pass);
      g_autoptr (GArray) lines = rv_score_describe (totals);
      g_autofree char *title = rv_evaluation_get_title (report, pass + 1);

      attach (grid, title, "caption-heading dim-label", column, 0);
      for (guint i = 0; i < lines->len; i++)
        {
          const RvScoreLine *line = &g_array_index (lines, RvScoreLine, i);
          GtkWidget *figure =
              attach (grid, line->text, i == 0 ? "title-3" : "numeric", column, (int) i + 1);

          gtk_label_set_wrap (GTK_LABEL (figure), FALSE);
          rv_widget_set_class (figure, "error",
                               i == 0 && rv_json_int (totals, "wrong_approvals", 0) > 0);
          if (column == 1)
            attach (grid, line->title, i == 0 ? "title-3" : NULL, 0, (int) i + 1);
        }
    }
  return column;
}

void
rv_scorecard_show_figures (GtkGrid *grid, JsonObject *report, JsonObject *other)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (grid)) != NULL)
    gtk_grid_remove (grid, gtk_widget_get_first_child (GTK_WIDGET (grid)));
  add_columns (grid, other, add_columns (grid, report, 1));
}

static GtkWidget *
miss_row_new (JsonObject *entry, const char *dir)
{
  g_autofree char *text = rv_score_explain (entry);
  g_autofree char *title = g_markup_escape_text (rv_json_string (entry, "name"), -1);
  g_autofree char *subtitle = g_markup_escape_text (text, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "activatable", TRUE, NULL);
  GtkWidget *tag = g_object_new (GTK_TYPE_LABEL, "label", rv_score_get_outcome_title (entry),
                                 "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (tag, "tag");
  rv_widget_set_class (tag, "error",
                       g_strcmp0 (rv_json_string (entry, "outcome"), "wrong_approval") == 0);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), tag);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "(^ayx)", dir,
                                    rv_json_int (entry, "transaction", 0));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "app.show");
  return row;
}

guint
rv_scorecard_show_misses (GtkListBox *list, JsonObject *report, const char *dir)
{
  g_autoptr (GPtrArray) misses = rv_score_list_misses (rv_json_array (report, "cases"));

  while (gtk_list_box_get_row_at_index (list, 0) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
  for (guint i = 0; i < MIN (misses->len, MAX_MISSES_SHOWN); i++)
    gtk_list_box_append (list, miss_row_new (misses->pdata[i], dir));
  return misses->len;
}
