/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-built-in-labels.h"

#include "core/rv-language.h"
#include "core/rv-text.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>
#include <unicode/uloc.h>

struct _RvBuiltInLabels
{
  AdwBin parent_instance;

  GtkExpander *expander;
  GtkDropDown *chooser;
  GtkWidget *list;

  char *key;
  GHashTable *off; /* a set of the packs' own strings */
  GArray *choices; /* of Choice, as the chooser lists them */
};

typedef struct
{
  const RvLanguage *language;
  char *name;
} Choice;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (RvBuiltInLabels, rv_built_in_labels, ADW_TYPE_BIN)

static GStrv
get_all (RvBuiltInLabels *self)
{
  return rv_languages_get_words (self->key != NULL ? self->key : "");
}

static char *
name_language (const RvLanguage *language)
{
  const char *locale = g_get_language_names ()[0];
  UErrorCode status = U_ZERO_ERROR;
  UChar name[64];
  int length = uloc_getDisplayName (language->code, *locale == 'C' ? "en" : locale, name,
                                    G_N_ELEMENTS (name), &status);

  return U_SUCCESS (status) ? g_utf16_to_utf8 (name, length, NULL, NULL, NULL)
                            : g_strdup (language->code);
}

static void
choice_clear (gpointer data)
{
  g_free (((Choice *) data)->name);
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (((const Choice *) a)->name, ((const Choice *) b)->name);
}

/* The user's language, or else English, or else the first. */
static guint
find_first_choice (GArray *choices)
{
  guint english = 0;

  for (guint i = 0; i < choices->len; i++)
    {
      const char *code = g_array_index (choices, Choice, i).language->code;

      if (g_strv_contains (g_get_language_names (), code))
        return i;
      if (g_str_equal (code, "en"))
        english = i;
    }
  return english;
}

static void
fill_chooser (RvBuiltInLabels *self)
{
  const GPtrArray *languages = rv_languages_list ();
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < languages->len; i++)
    if (rv_language_get_words (languages->pdata[i], self->key)[0] != NULL)
      g_array_append_vals (
          self->choices, &(Choice){ languages->pdata[i], name_language (languages->pdata[i]) }, 1);
  g_array_sort (self->choices, compare_choices);

  for (guint i = 0; i < self->choices->len; i++)
    gtk_string_list_append (names, g_array_index (self->choices, Choice, i).name);
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->chooser, find_first_choice (self->choices));
}

static void
show_count (RvBuiltInLabels *self)
{
  guint n_all = g_strv_length (get_all (self));
  guint n_off = g_hash_table_size (self->off);
  /* Translators: how many labels come with the app, and how many of those are in use */
  g_autofree char *text = n_off > 0
                              ? g_strdup_printf (_ ("Built in: %u of %u"), n_all - n_off, n_all)
                              : g_strdup_printf (_ ("Built in: %u"), n_all);

  gtk_expander_set_label (self->expander, text);
  gtk_widget_set_visible (GTK_WIDGET (self), n_all > 0);
}

static void
on_toggled (RvBuiltInLabels *self, GtkCheckButton *button)
{
  gpointer entry = g_object_get_data (G_OBJECT (button), "entry");

  if (gtk_check_button_get_active (button))
    g_hash_table_remove (self->off, entry);
  else
    g_hash_table_add (self->off, entry);
  show_count (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
fill_list (RvBuiltInLabels *self)
{
  gboolean is_open = gtk_expander_get_expanded (self->expander) && get_all (self)[0] != NULL;
  guint selected;

  if (is_open && self->choices->len == 0)
    fill_chooser (self);

  rv_widget_remove_children (self->list);
  selected = gtk_drop_down_get_selected (self->chooser);
  if (!is_open || selected >= self->choices->len)
    return;

  for (char **entry = rv_language_get_words (
           g_array_index (self->choices, Choice, selected).language, self->key);
       *entry != NULL; entry++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "child", rv_wrapping_label_new (*entry, NULL),
                        "active", !g_hash_table_contains (self->off, *entry), NULL);

      rv_widget_set_label (button, *entry);
      g_object_set_data (G_OBJECT (button), "entry", *entry);
      g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (self->list), button);
    }
}

static gboolean
are_same_sets (GHashTable *a, GHashTable *b)
{
  g_autoptr (GList) members = g_hash_table_get_keys (a);

  for (GList *l = members; l != NULL; l = l->next)
    if (!g_hash_table_contains (b, l->data))
      return FALSE;
  return g_hash_table_size (a) == g_hash_table_size (b);
}

void
rv_built_in_labels_show (RvBuiltInLabels *self, const char *key, GStrv entries)
{
  g_autoptr (GHashTable) before = NULL;
  gboolean is_other_list;

  g_return_if_fail (RV_IS_BUILT_IN_LABELS (self));

  is_other_list = g_strcmp0 (key, self->key) != 0;
  if (is_other_list)
    g_array_set_size (self->choices, 0);
  rv_text_replace (&self->key, key);

  before = self->off;
  self->off = g_hash_table_new (g_str_hash, g_str_equal);
  for (char **entry = get_all (self); *entry != NULL; entry++)
    g_hash_table_add (self->off, *entry);
  for (char **entry = entries; *entry != NULL; entry++)
    g_hash_table_remove (self->off, *entry);

  /* The buttons stay if they are right, so that the one just toggled keeps the keyboard. */
  show_count (self);
  if (is_other_list || !are_same_sets (before, self->off))
    fill_list (self);
}

gboolean
rv_built_in_labels_contains (RvBuiltInLabels *self, const char *entry)
{
  g_return_val_if_fail (RV_IS_BUILT_IN_LABELS (self), FALSE);

  return g_strv_contains ((const char *const *) get_all (self), entry);
}

void
rv_built_in_labels_write (RvBuiltInLabels *self, JsonArray *list)
{
  g_return_if_fail (RV_IS_BUILT_IN_LABELS (self));

  for (char **entry = get_all (self); *entry != NULL; entry++)
    if (!g_hash_table_contains (self->off, *entry))
      json_array_add_string_element (list, *entry);
}

static void
rv_built_in_labels_finalize (GObject *object)
{
  RvBuiltInLabels *self = RV_BUILT_IN_LABELS (object);

  g_free (self->key);
  g_hash_table_unref (self->off);
  g_array_unref (self->choices);

  G_OBJECT_CLASS (rv_built_in_labels_parent_class)->finalize (object);
}

static void
rv_built_in_labels_class_init (RvBuiltInLabelsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_built_in_labels_finalize;

  changed_signal = g_signal_new ("changed", RV_TYPE_BUILT_IN_LABELS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-built-in-labels.ui");
  gtk_widget_class_bind_template_child (widget_class, RvBuiltInLabels, expander);
  gtk_widget_class_bind_template_child (widget_class, RvBuiltInLabels, chooser);
  gtk_widget_class_bind_template_child (widget_class, RvBuiltInLabels, list);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
}

static void
rv_built_in_labels_init (RvBuiltInLabels *self)
{
  self->off = g_hash_table_new (g_str_hash, g_str_equal);
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_array_set_clear_func (self->choices, choice_clear);
  gtk_widget_init_template (GTK_WIDGET (self));
}
