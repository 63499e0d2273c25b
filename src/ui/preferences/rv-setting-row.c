/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-setting-row-private.h"

#include "core/rv-decimal.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
row_free (gpointer data)
{
  RvRowState *row = data;

  g_object_unref (row->values);
  g_free (row->path);
  g_free (row->part);
  g_free (row->key);
  g_clear_pointer (&row->shown, json_node_unref);
  g_strfreev (row->options);
  g_free (row);
}

RvRowState *
rv_row_state_get (gpointer widget)
{
  return g_object_get_data (widget, "setting");
}

static JsonObject *
get_owner (RvRowState *row)
{
  return rv_path_find (rv_setting_values_get_root (row->values), row->path);
}

/* Takes @value. */
void
rv_row_state_submit (RvRowState *row, JsonNode *value)
{
  g_autoptr (JsonNode) owned = value;

  if (row->is_showing || get_owner (row) == NULL)
    return;

  g_clear_pointer (&row->shown, json_node_unref);
  row->shown = json_node_copy (value);
  rv_setting_values_edit (row->values, row->key, value);
}

JsonNode *
rv_row_state_wrap_text (RvRowState *row, const char *text)
{
  return *text == '\0' && rv_setting_is_nullable (row->setting)
             ? json_node_new (JSON_NODE_NULL)
             : json_node_init_string (json_node_alloc (), text);
}

JsonNode *
rv_row_state_new_list (void)
{
  JsonNode *node = json_node_new (JSON_NODE_ARRAY);

  json_node_take_array (node, json_array_new ());
  return node;
}

GtkWidget *
rv_plain_row_new (GType type, const char *title)
{
  GtkWidget *widget = g_object_new (type, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (widget), title);
  return widget;
}

static void
add_action_row (RvRowState *row, const char *title, GtkWidget *input)
{
  row->input = input;
  row->widget = rv_plain_row_new (ADW_TYPE_ACTION_ROW, title);
  if (row->part == NULL && rv_setting_get_hint (row->setting) != NULL)
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row->widget), rv_setting_get_hint (row->setting));
  gtk_widget_set_valign (input, GTK_ALIGN_CENTER);
  rv_widget_set_label (input, title);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row->widget), input);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row->widget), input);
}

static void
show_switch (RvRowState *row, JsonNode *value)
{
  g_auto (GStrv) chosen = rv_json_strings (get_owner (row), row->setting->key);

  gtk_switch_set_active (GTK_SWITCH (row->input),
                         row->part != NULL
                             ? g_strv_contains ((const char *const *) chosen, row->part)
                             : json_node_get_boolean (value));
}

static void
on_switched (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  gboolean is_on = gtk_switch_get_active (GTK_SWITCH (row->input));
  g_auto (GStrv) chosen = rv_json_strings (get_owner (row), row->setting->key);
  g_autoptr (JsonObject) options =
      rv_setting_values_list_options (row->values, row->setting, row->path);
  g_autoptr (GList) all = json_object_get_members (options);
  JsonNode *node = row->part != NULL ? rv_row_state_new_list ()
                                     : json_node_init_boolean (json_node_alloc (), is_on);

  for (GList *l = all; l != NULL; l = l->next)
    if (g_strcmp0 (l->data, row->part) == 0
            ? is_on
            : g_strv_contains ((const char *const *) chosen, l->data))
      json_array_add_string_element (json_node_get_array (node), l->data);
  rv_row_state_submit (row, node);
}

static void
build_switch (RvRowState *row)
{
  g_autoptr (JsonObject) titles =
      rv_setting_values_list_options (row->values, row->setting, row->path);

  add_action_row (row,
                  row->part != NULL ? rv_json_string (titles, row->part) : _ (row->setting->label),
                  gtk_switch_new ());
  row->show = show_switch;
  g_signal_connect_object (row->input, "notify::active", G_CALLBACK (on_switched), row->widget,
                           G_CONNECT_SWAPPED);
}

static void
show_choice (RvRowState *row, JsonNode *value)
{
  g_autoptr (JsonObject) options =
      rv_setting_values_list_options (row->values, row->setting, row->path);
  g_autoptr (GList) ids = json_object_get_members (options);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  GtkStringList *titles = GTK_STRING_LIST (adw_combo_row_get_model (ADW_COMBO_ROW (row->widget)));
  const char *present = rv_json_node_string (value) != NULL ? rv_json_node_string (value) : "";
  guint selected = 0;
  guint i = 0;

  for (GList *l = ids; l != NULL; l = l->next, i++)
    {
      const char *title = rv_json_string (options, l->data);
      const char *before = gtk_string_list_get_string (titles, i);

      if (g_strcmp0 (before, title) != 0)
        gtk_string_list_splice (titles, i, before != NULL, (const char *[]){ title, NULL });
      if (g_str_equal (l->data, present))
        selected = i;
      g_strv_builder_add (builder, l->data);
    }
  while (gtk_string_list_get_string (titles, i) != NULL)
    gtk_string_list_remove (titles, i);

  g_strfreev (row->options);
  row->options = g_strv_builder_end (builder);
  adw_combo_row_set_selected (ADW_COMBO_ROW (row->widget), selected);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row->widget), rv_json_string (options, present));
}

static void
on_chosen (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  guint selected = adw_combo_row_get_selected (ADW_COMBO_ROW (widget));

  if (row != NULL && !row->is_showing && selected < g_strv_length (row->options))
    rv_row_state_submit (row, rv_row_state_wrap_text (row, row->options[selected]));
}

/* The default factory cuts its items off after twenty characters. */
static void
set_up_option (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = rv_ellipsizing_label_new ("", NULL);
  GtkExpression *object = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 50);
  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, object, "string"),
                       label, "label", item);
  gtk_list_item_set_child (item, label);
}

GtkWidget *
rv_setting_combo_row_new (const char *title)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkWidget *widget = rv_plain_row_new (ADW_TYPE_COMBO_ROW, title);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_option), NULL);
  gtk_widget_add_css_class (widget, "choice-setting");
  g_object_set (widget, "use-subtitle", TRUE, "list-factory", factory, NULL);
  return widget;
}

static void
build_choice (RvRowState *row)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  row->widget = rv_setting_combo_row_new (_ (row->setting->label));
  row->show = show_choice;
  g_object_set (row->widget, "model", titles, "tooltip-text", rv_setting_get_hint (row->setting),
                NULL);
  g_signal_connect (row->widget, "notify::selected", G_CALLBACK (on_chosen), NULL);
}

static double
get_scale (RvRowState *row)
{
  return rv_setting_get_form (row->setting) == RV_FORM_PERCENT ? 100 : 1;
}

static void
show_number (RvRowState *row, JsonNode *value)
{
  g_autofree char *text =
      row->part != NULL || !rv_json_node_is_number (value)
          ? rv_json_node_text (value)
          : g_strdup_printf ("%.12g", get_scale (row) * json_node_get_double (value));

  gtk_editable_set_text (GTK_EDITABLE (row->input), text != NULL ? text : "");
}

/* The value of a constant (a row with a @part) stays a string, so that no precision is lost. */
static JsonNode *
parse_number (RvRowState *row, const char *text, double scale)
{
  gint64 whole;
  char *end;
  double real = g_ascii_strtod (text, &end);

  if (*text == '\0')
    return json_node_new (JSON_NODE_NULL);
  if (row->part != NULL || *end != '\0')
    return json_node_init_string (json_node_alloc (), text);
  if (scale == 1 && g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &whole, NULL))
    return json_node_init_int (json_node_alloc (), whole);
  return json_node_init_double (json_node_alloc (), real / scale);
}

/* Whether the separator in @text may group thousands, as in "5.000" in German and "5,000" in
 * English. */
static gboolean
may_be_grouped (const char *text)
{
  g_autofree char *other = NULL;
  g_autofree char *first = rv_normalize (RV_TYPE_NUMBER, text, (RvConventions){ 0 }, &other);

  return other != NULL &&
         strchr (text, rv_spelling_get_conventions ().decimal_mark == ',' ? '.' : ',') != NULL;
}

/* Accepts a decimal point or a decimal comma, whatever the locale. */
static JsonNode *
read_number (RvRowState *row, char **fault)
{
  g_autofree char *text =
      g_strdelimit (rv_text_tidy (gtk_editable_get_text (GTK_EDITABLE (row->input))), ",", '.');
  g_autoptr (JsonNode) typed = parse_number (row, text, 1);
  RvSetting scaled = *row->setting;
  RvDecimal decimal;

  scaled.min *= get_scale (row);
  scaled.max *= get_scale (row);
  if (may_be_grouped (gtk_editable_get_text (GTK_EDITABLE (row->input))))
    /* Translators: follows "Not saved: it" */
    *fault = g_strdup (_ ("must have no mark between its thousands"));
  else if (row->part == NULL)
    *fault = rv_setting_find_fault (&scaled, typed);
  else if (*text != '\0' && !rv_decimal_parse (text, &decimal))
    /* Translators: follows "Not saved: it" */
    *fault = g_strdup (_ ("must be a number, such as 1234.50"));
  return parse_number (row, text, get_scale (row));
}

static void
on_number_typed (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  g_autofree char *fault = NULL;
  g_autofree char *complaint = NULL;
  const char *hint = row->part == NULL ? rv_setting_get_hint (row->setting) : NULL;

  json_node_unref (read_number (row, &fault));
  if (fault != NULL)
    /* Translators: a fault, such as "must be a number from 0 to 1" */
    hint = complaint = g_strdup_printf (_ ("Not saved: it %s"), fault);

  row->is_unsent = fault == NULL && !row->is_showing;
  rv_widget_set_class (row->input, "error", fault != NULL);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (widget), hint != NULL ? hint : "");
}

/* A number is not saved at each keystroke, or typing 5000 would save 5 even if 5000 is then
 * refused. */
static void
on_number_done (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  g_autofree char *fault = NULL;

  if (row->is_unsent)
    rv_row_state_submit (row, read_number (row, &fault));
  row->is_unsent = FALSE;
}

static void
build_number (RvRowState *row)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  gboolean may_be_empty = row->part != NULL || rv_setting_is_nullable (row->setting);

  add_action_row (row, row->part != NULL ? row->part : _ (row->setting->label),
                  g_object_new (GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9, "xalign",
                                1.0F, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, "placeholder-text",
                                may_be_empty ? rv_setting_get_null_title (row->setting) : NULL,
                                NULL));
  row->show = show_number;
  gtk_widget_add_controller (row->input, focus);
  g_signal_connect_object (row->input, "changed", G_CALLBACK (on_number_typed), row->widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (row->input, "activate", G_CALLBACK (on_number_done), row->widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (on_number_done), row->widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect (row->widget, "unmap", G_CALLBACK (on_number_done), NULL);
}

/* Text that is being typed is left alone, unless the value has changed elsewhere. */
static void
refresh (GtkWidget *widget)
{
  RvRowState *row = rv_row_state_get (widget);
  JsonNode *value = rv_json_lookup (rv_setting_values_get_root (row->values), row->key);

  if (value == NULL)
    return;

  gtk_widget_set_visible (widget, rv_setting_applies (row->setting, get_owner (row)));
  row->is_showing = TRUE;
  if (row->shown == NULL || !json_node_equal (row->shown, value) || row->show == show_choice ||
      row->show == show_switch || row->built_in != NULL)
    row->show (row, value);
  row->is_showing = FALSE;

  g_clear_pointer (&row->shown, json_node_unref);
  row->shown = json_node_copy (value);
  if (rv_setting_get_form (row->setting) == RV_FORM_EXPRESSION)
    rv_row_state_mark_fault (row);
}

GtkWidget *
rv_setting_row_new (RvSettingValues *values, const RvSetting *setting, const char *path,
                    const char *part)
{
  RvForm form = rv_setting_get_form (setting);
  g_autofree char *key = rv_path_join (path, setting->key);
  RvRowState *row = g_new (RvRowState, 1);

  *row = (RvRowState){ g_object_ref (values), setting, g_strdup (path), g_strdup (part),
                       setting->type == RV_SETTING_NUMBERS ? rv_path_join (key, part)
                                                           : g_strdup (key) };

  if (setting->type == RV_SETTING_BOOLEAN || (setting->type == RV_SETTING_STRINGS && part != NULL))
    build_switch (row);
  else if (setting->type == RV_SETTING_STRINGS)
    rv_row_state_build_list (row);
  else if (form == RV_FORM_PROSE || form == RV_FORM_EXPRESSION)
    rv_row_state_build_text (row);
  else if (form == RV_FORM_FOLDER)
    rv_row_state_build_folder (row);
  else if (setting->type == RV_SETTING_CHOICE || form >= RV_FORM_STEP)
    build_choice (row);
  else if (setting->type == RV_SETTING_STRING)
    rv_row_state_build_line (row);
  else
    build_number (row);

  g_object_set_data_full (G_OBJECT (row->widget), "setting", row, row_free);
  g_signal_connect_object (values, "changed", G_CALLBACK (refresh), row->widget, G_CONNECT_SWAPPED);
  refresh (row->widget);
  return row->widget;
}
