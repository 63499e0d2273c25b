/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-model-editor.h"

#include "core/rv-text.h"
#include "llm/rv-presets.h"
#include "ui/preferences/rv-destination.h"
#include "ui/rv-compat.h"

#include <glib/gi18n.h>

/* In the order of the list in the template. */
typedef enum
{
  KEY_NONE,
  KEY_IN_KEYRING,
  KEY_IN_VARIABLE,
} KeySource;

struct _RvModelEditor
{
  AdwBin parent_instance;

  AdwComboRow *preset_row;
  GtkSpinButton *runs_button;
  GtkSwitch *guided_switch;
  GtkWidget *server_group;
  GtkWidget *price_group;
  GtkEditable *name_row;
  GtkEditable *url_row;
  GtkEditable *id_row;
  AdwComboRow *api_row;
  AdwComboRow *source_row;
  GtkEditable *key_row;
  GtkEditable *variable_row;
  GtkEditable *input_price_row;
  GtkEditable *output_price_row;
  GtkEditable *cached_price_row;
  GtkWidget *destination;
  GtkImage *destination_icon;
  GtkLabel *destination_label;
  GtkLabel *problem_label;
  GtkButton *save_button;

  RvModelStore *store;
  RvModel *original; /* NULL when adding */
  GtkWidget *dialog;
  gboolean saving;
  gboolean is_other_model; /* differs from the original, whose test then no longer applies */
  int default_runs;        /* the address's default; @runs_button follows it until edited */
};

G_DEFINE_FINAL_TYPE (RvModelEditor, rv_model_editor, ADW_TYPE_BIN)

static char *
read_text (GtkEditable *row)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (row)));
}

/* Accepts a decimal point or a decimal comma, whatever the locale. */
static gboolean
read_price (GtkEditable *row, double *price)
{
  g_autofree char *text = g_strdelimit (read_text (row), ",", '.');
  char *end;

  *price = g_ascii_strtod (text, &end);
  return *end == '\0';
}

static void
show_price (GtkEditable *row, double price)
{
  g_autofree char *text = g_strdup_printf ("%.10g", price);

  gtk_editable_set_text (row, price > 0 ? text : "");
}

static RvModel *
read_model (RvModelEditor *self)
{
  g_autofree char *name = read_text (self->name_row);
  g_autofree char *url = read_text (self->url_row);
  g_autofree char *id = read_text (self->id_row);
  RvModel *model = rv_model_new (name, url, id);
  KeySource source = adw_combo_row_get_selected (self->source_row);

  rv_text_replace (&model->api, rv_api_list_names ()[adw_combo_row_get_selected (self->api_row)]);
  model->file = self->original != NULL ? g_strdup (self->original->file) : NULL;
  model->max_runs = rv_model_get_default_max_runs (model);
  model->guided = gtk_switch_get_active (self->guided_switch);
  model->has_key = source == KEY_IN_KEYRING && self->original != NULL && self->original->has_key;
  model->key_env = source == KEY_IN_VARIABLE ? read_text (self->variable_row) : NULL;
  return model;
}

/* @problem is NULL when there is none. */
static void
show_problem (RvModelEditor *self, const char *problem)
{
  gtk_label_set_text (self->problem_label, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), problem != NULL);
}

static void
on_changed (RvModelEditor *self)
{
  g_autoptr (RvModel) model = NULL;
  KeySource source;

  /* The template is still being built. */
  if (self->store == NULL)
    return;

  model = read_model (self);
  source = adw_combo_row_get_selected (self->source_row);
  gtk_widget_set_visible (GTK_WIDGET (self->key_row), source == KEY_IN_KEYRING);
  gtk_widget_set_visible (GTK_WIDGET (self->variable_row), source == KEY_IN_VARIABLE);
  gtk_widget_set_visible (self->destination, rv_destination_show (model, self->destination_icon,
                                                                  self->destination_label));
  show_problem (self, NULL);

  if (gtk_spin_button_get_value_as_int (self->runs_button) == self->default_runs)
    gtk_spin_button_set_value (self->runs_button, model->max_runs);
  self->default_runs = model->max_runs;

  if (self->original != NULL && self->is_other_model == rv_model_is_same (model, self->original))
    {
      self->is_other_model = !self->is_other_model;
      gtk_switch_set_active (self->guided_switch, self->original->guided && !self->is_other_model);
    }
}

static void
select_api (RvModelEditor *self, const char *api)
{
  for (guint i = 0; rv_api_list_names ()[i] != NULL; i++)
    if (g_str_equal (rv_api_list_names ()[i], api))
      adw_combo_row_set_selected (self->api_row, i);
}

/* The first item stands for no preset. */
static void
on_preset_chosen (RvModelEditor *self)
{
  guint n_presets;
  const RvPreset *presets = rv_presets_list (&n_presets);
  guint index = adw_combo_row_get_selected (self->preset_row) - 1;
  gboolean is_named = !rv_text_is_blank (gtk_editable_get_text (self->name_row));

  if (index >= n_presets)
    return;

  for (guint i = 0; i < n_presets; i++)
    is_named &= !g_str_equal (gtk_editable_get_text (self->name_row), presets[i].title);
  if (!is_named)
    gtk_editable_set_text (self->name_row, presets[index].title);

  gtk_editable_set_text (self->url_row, presets[index].url);
  select_api (self, presets[index].api);
  adw_combo_row_set_selected (self->source_row,
                              presets[index].needs_key ? KEY_IN_KEYRING : KEY_NONE);
}

static void
on_saved (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (RvModelEditor) self = data;
  g_autoptr (GError) error = NULL;

  self->saving = FALSE;
  if (!rv_model_store_run_finish (RV_MODEL_STORE (store), result, &error))
    show_problem (self, error->message);
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    rv_compat_close_dialog (self->dialog);
}

/* Checks what only the form can know. The other checks are made when the model is stored. */
static void
save (RvModelEditor *self)
{
  g_autoptr (RvModel) model = read_model (self);
  KeySource source = adw_combo_row_get_selected (self->source_row);
  const char *typed = gtk_editable_get_text (self->key_row);
  const char *key = source == KEY_IN_KEYRING && !rv_text_is_blank (typed) ? typed : NULL;

  if (source == KEY_IN_KEYRING && key == NULL && !model->has_key)
    show_problem (self, _ ("Enter the key, or choose None"));
  else if (source == KEY_IN_VARIABLE && rv_text_is_blank (model->key_env))
    show_problem (self, _ ("Enter the name of the variable that holds the key"));
  else if (!read_price (self->input_price_row, &model->input_price) ||
           !read_price (self->output_price_row, &model->output_price) ||
           !read_price (self->cached_price_row, &model->cached_price))
    show_problem (self, _ ("A price must be a number, such as 0.25"));
  else if (!self->saving)
    {
      self->saving = TRUE;
      gtk_spin_button_update (self->runs_button);
      model->max_runs = gtk_spin_button_get_value_as_int (self->runs_button);
      rv_model_store_run (self->store,
                          self->original != NULL ? RV_MODEL_JOB_EDIT : RV_MODEL_JOB_ADD, model, key,
                          on_saved, g_object_ref (self));
    }
}

static void
show_model (RvModelEditor *self, const RvModel *model)
{
  gpointer server_parts[] = { self->server_group, self->api_row, self->source_row,
                              self->price_group };

  for (guint i = 0; i < G_N_ELEMENTS (server_parts); i++)
    gtk_widget_set_visible (server_parts[i], model->file == NULL);

  /* The name cannot be edited, because steps refer to their model by name. */
  gtk_widget_set_visible (GTK_WIDGET (self->name_row), FALSE);
  gtk_editable_set_text (self->name_row, model->name);
  gtk_editable_set_text (self->url_row, model->url);
  gtk_editable_set_text (self->id_row, model->id);
  show_price (self->input_price_row, model->input_price);
  show_price (self->output_price_row, model->output_price);
  show_price (self->cached_price_row, model->cached_price);
  gtk_switch_set_active (self->guided_switch, model->guided);
  gtk_button_set_label (self->save_button, _ ("_Save"));

  select_api (self, model->api);
  gtk_widget_set_visible (GTK_WIDGET (self->preset_row), FALSE);
  gtk_spin_button_set_value (self->runs_button, model->max_runs);
  self->default_runs = rv_model_get_default_max_runs (model);

  if (model->key_env != NULL)
    {
      gtk_editable_set_text (self->variable_row, model->key_env);
      adw_combo_row_set_selected (self->source_row, KEY_IN_VARIABLE);
    }
  else if (model->has_key)
    {
      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->key_row),
                                     _ ("New Key, or Empty to Keep the Stored One"));
      adw_combo_row_set_selected (self->source_row, KEY_IN_KEYRING);
    }
  self->original = rv_model_copy (model);
}

static void
rv_model_editor_finalize (GObject *object)
{
  RvModelEditor *self = RV_MODEL_EDITOR (object);

  g_object_unref (self->store);
  rv_model_free (self->original);

  G_OBJECT_CLASS (rv_model_editor_parent_class)->finalize (object);
}

static void
rv_model_editor_class_init (RvModelEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_model_editor_finalize;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-model-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, preset_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, runs_button);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, guided_switch);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, server_group);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, price_group);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, name_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, url_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, id_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, api_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, source_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, key_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, variable_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, input_price_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, output_price_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, cached_price_row);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, destination);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, destination_icon);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, destination_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelEditor, save_button);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
rv_model_editor_init (RvModelEditor *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autoptr (GtkStringList) services =
      gtk_string_list_new ((const char *[]){ C_ ("model service", "Other"), NULL });
  guint n_presets;
  const RvPreset *presets = rv_presets_list (&n_presets);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const char *const *name = rv_api_list_names (); *name != NULL; name++)
    gtk_string_list_append (titles, rv_api_get_title (*name));
  adw_combo_row_set_model (self->api_row, G_LIST_MODEL (titles));

  for (guint i = 0; i < n_presets; i++)
    gtk_string_list_append (services, presets[i].title);
  adw_combo_row_set_model (self->preset_row, G_LIST_MODEL (services));
  g_signal_connect_swapped (self->preset_row, "notify::selected", G_CALLBACK (on_preset_chosen),
                            self);

  gtk_spin_button_set_increments (self->runs_button, 1, 4);
  gtk_spin_button_set_range (self->runs_button, 1, RV_MODEL_MOST_RUNS);
  self->default_runs = gtk_spin_button_get_value_as_int (self->runs_button);
}

void
rv_model_editor_present (GtkWidget *parent, RvModelStore *store, const RvModel *model)
{
  RvModelEditor *self = g_object_new (RV_TYPE_MODEL_EDITOR, NULL);
  g_autofree char *title =
      model != NULL ? g_strdup_printf (_ ("Edit “%s”"), model->name) : g_strdup (_ ("Add Model"));

  self->store = g_object_ref (store);
  if (model != NULL)
    show_model (self, model);
  on_changed (self);

  self->dialog = rv_compat_show_sheet (parent, title, GTK_WIDGET (self));
  if (model == NULL || model->file == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (model != NULL ? self->url_row : self->name_row));
}
