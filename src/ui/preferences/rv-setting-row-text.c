/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-setting-row-private.h"

#include "core/rv-expr.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "core/rv-vocabulary.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
show_line (RvRowState *row, JsonNode *value)
{
  const char *text = rv_json_node_string (value);

  gtk_editable_set_text (GTK_EDITABLE (row->widget), text != NULL ? text : "");
}

static void
on_line_typed (GtkWidget *widget)
{
  rv_row_state_submit (rv_row_state_get (widget),
                       rv_row_state_wrap_text (rv_row_state_get (widget),
                                               gtk_editable_get_text (GTK_EDITABLE (widget))));
}

void
rv_row_state_build_line (RvRowState *row)
{
  row->widget = rv_plain_row_new (ADW_TYPE_ENTRY_ROW, _ (row->setting->label));
  row->show = show_line;
  gtk_widget_set_tooltip_text (row->widget, rv_setting_get_hint (row->setting));
  g_signal_connect (row->widget, "changed", G_CALLBACK (on_line_typed), NULL);
}

static GtkTextBuffer *
get_buffer (RvRowState *row)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (row->input));
}

static void
show_text (RvRowState *row, JsonNode *value)
{
  const char *text = rv_json_node_string (value);

  gtk_text_buffer_set_text (get_buffer (row), text != NULL ? text : "", -1);
}

static void
on_text_typed (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  g_autofree char *text = NULL;

  g_object_get (get_buffer (row), "text", &text, NULL);
  rv_row_state_submit (row, rv_row_state_wrap_text (row, text));
}

/* The entries that are neither blank nor built in, one to a line. */
static char *
join_own_entries (RvRowState *row, GStrv entries)
{
  GString *text = g_string_new (NULL);

  for (; *entries != NULL; entries++)
    if (!rv_text_is_blank (*entries) &&
        !rv_built_in_labels_contains (row->built_in, g_strstrip (*entries)))
      g_string_append_printf (text, text->len > 0 ? "\n%s" : "%s", *entries);
  return g_string_free (text, FALSE);
}

static char *
read_own_entries (RvRowState *row)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_object_get (get_buffer (row), "text", &text, NULL);
  lines = g_strsplit (text, "\n", -1);
  return join_own_entries (row, lines);
}

/* Text that means the same is left as it is being typed. */
static void
show_list (RvRowState *row, JsonNode *value)
{
  g_autofree char *key = rv_vocabulary_find_key (rv_setting_values_get_root (row->values),
                                                 row->path, row->setting->key);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) entries = NULL;
  g_autofree char *own = NULL;
  g_autofree char *typed = NULL;

  for (guint i = 0; i < json_array_get_length (json_node_get_array (value)); i++)
    g_strv_builder_add (builder, json_array_get_string_element (json_node_get_array (value), i));
  entries = g_strv_builder_end (builder);

  rv_built_in_labels_show (row->built_in, key, entries);
  own = join_own_entries (row, entries);
  typed = read_own_entries (row);
  if (!g_str_equal (own, typed))
    gtk_text_buffer_set_text (get_buffer (row), own, -1);
}

static void
on_list_edited (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  g_autofree char *own = read_own_entries (row);
  g_auto (GStrv) lines = g_strsplit (own, "\n", -1);
  JsonNode *node = rv_row_state_new_list ();

  rv_built_in_labels_write (row->built_in, json_node_get_array (node));
  for (char **line = lines; *line != NULL; line++)
    json_array_add_string_element (json_node_get_array (node), *line);
  rv_row_state_submit (row, node);
}

/* Marks the word at the position of an expression's error, or the last character if the expression
 * ends too early. */
void
rv_row_state_mark_fault (RvRowState *row)
{
  GtkTextBuffer *buffer = get_buffer (row);
  const char *problem = rv_setting_values_get_problem (row->values, row->path);
  int position = rv_expr_read_fault_position (problem);
  GtkTextIter start;
  GtkTextIter end;

  rv_label_show_text (row->note, position > 0 ? problem : rv_setting_get_hint (row->setting));
  rv_widget_set_class (row->note, "error", position > 0);
  rv_widget_set_class (row->note, "dim-label", position == 0);
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_all_tags (buffer, &start, &end);
  if (position == 0)
    return;

  gtk_text_buffer_get_iter_at_offset (buffer, &start,
                                      MAX (MIN (position, gtk_text_iter_get_offset (&end)) - 1, 0));
  end = start;
  while (gtk_text_iter_forward_char (&end) && (g_unichar_isalnum (gtk_text_iter_get_char (&end)) ||
                                               gtk_text_iter_get_char (&end) == '_'))
    ;
  gtk_text_buffer_apply_tag_by_name (buffer, "fault", &start, &end);
}

/* A text view learns its height only after it has been allocated. A label knows its height at once,
 * so an invisible label with the same text sets the size. */
static GtkWidget *
fit_to_text (GtkTextView *view)
{
  GtkWidget *sizer = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 1, "opacity", 0.0, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", sizer, NULL);

  gtk_widget_add_css_class (sizer, "sizer");
  rv_widget_set_class (sizer, "monospace", gtk_text_view_get_monospace (view));
  g_object_bind_property (gtk_text_view_get_buffer (view), "text", sizer, "label",
                          G_BINDING_DEFAULT);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), GTK_WIDGET (view));
  return overlay;
}

/* Returns the box that the row's parts are in. */
static GtkBox *
build_text_view (RvRowState *row, GCallback on_changed)
{
  const char *title = _ (row->setting->label);
  gboolean is_code = rv_setting_get_form (row->setting) == RV_FORM_EXPRESSION;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkTextBuffer *buffer;

  row->input = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                             FALSE, "monospace", is_code, "top-margin", 6, "left-margin", 8,
                             "right-margin", 8, NULL);
  row->note = rv_wrapping_label_new ("", "caption dim-label");
  row->widget = rv_plain_row_new (ADW_TYPE_PREFERENCES_ROW, title);

  rv_widget_set_label (row->input, title);
  rv_label_show_text (row->note, rv_setting_get_hint (row->setting));
  gtk_box_append (GTK_BOX (box), rv_wrapping_label_new (title, NULL));
  gtk_box_append (GTK_BOX (box), fit_to_text (GTK_TEXT_VIEW (row->input)));
  gtk_box_append (GTK_BOX (box), row->note);
  gtk_widget_add_css_class (row->widget, "text-setting");
  g_object_set (row->widget, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);

  buffer = get_buffer (row);
  gtk_text_buffer_create_tag (buffer, "fault", "underline", PANGO_UNDERLINE_ERROR, "background",
                              "rgba(224,27,36,0.25)", NULL);
  g_signal_connect_object (buffer, "changed", on_changed, row->widget, G_CONNECT_SWAPPED);
  return GTK_BOX (box);
}

void
rv_row_state_build_text (RvRowState *row)
{
  build_text_view (row, G_CALLBACK (on_text_typed));
  row->show = show_text;
}

void
rv_row_state_build_list (RvRowState *row)
{
  GtkBox *box = build_text_view (row, G_CALLBACK (on_list_edited));

  row->built_in = g_object_new (RV_TYPE_BUILT_IN_LABELS, NULL);
  row->show = show_list;
  gtk_box_append (box, GTK_WIDGET (row->built_in));
  g_signal_connect_object (row->built_in, "changed", G_CALLBACK (on_list_edited), row->widget,
                           G_CONNECT_SWAPPED);
}
