/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-widgets.h"

#include "core/rv-json.h"
#include "ui/rv-spelling.h"

#include <glib/gi18n.h>

/* The least that a toast stays. libadwaita 1.2 crashes if one is dismissed while it slides in. */
#define TOAST_MILLISECONDS 700

static GtkWidget *
label_new (const char *text, const char *classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  g_auto (GStrv) names = g_strsplit (classes != NULL ? classes : "", " ", -1);

  gtk_widget_set_css_classes (label, (const char **) names);
  return label;
}

GtkWidget *
rv_wrapping_label_new (const char *text, const char *classes)
{
  GtkWidget *label = label_new (text, classes);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  return label;
}

GtkWidget *
rv_ellipsizing_label_new (const char *text, const char *classes)
{
  GtkWidget *label = label_new (text, classes);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  return label;
}

void
rv_label_show_text (GtkWidget *label, const char *text)
{
  gtk_label_set_text (GTK_LABEL (label), text != NULL ? text : "");
  gtk_widget_set_visible (label, text != NULL && *text != '\0');
}

void
rv_widget_set_class (GtkWidget *widget, const char *name, gboolean wanted)
{
  if (wanted)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
rv_widget_set_label (GtkWidget *widget, const char *accessible_name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  accessible_name, -1);
}

/* GTK asks the display where the pointer is each time, even for the same text. */
void
rv_widget_set_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

void
rv_widget_remove_children (GtkWidget *box)
{
  while (gtk_widget_get_first_child (box) != NULL)
    gtk_box_remove (GTK_BOX (box), gtk_widget_get_first_child (box));
}

GtkShortcut *
rv_shortcut_new (const char *trigger, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  GtkShortcut *shortcut;

  g_action_parse_detailed_name (detailed_action, &name, &target, NULL);
  shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  return shortcut;
}

void
rv_widget_add_key (GtkWidget *widget, const char *trigger, const char *action)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        rv_shortcut_new (trigger, action));
  gtk_widget_add_controller (widget, keys);
}

void
rv_adjustment_reveal (GtkAdjustment *adjustment, double start, double length)
{
  double lowest = start + length - gtk_adjustment_get_page_size (adjustment);
  double value = MAX (gtk_adjustment_get_value (adjustment), lowest);

  gtk_adjustment_set_value (adjustment, MIN (value, start));
}

/* A reviewer decides faster than toasts fade, so the newest takes the place of the last. */
typedef struct
{
  AdwToastOverlay *overlay;
  AdwToast *shown;
  AdwToast *next;
  gboolean is_withdrawn; /* the one shown */
  guint timeout;
} Toasts;

static void
toasts_free (gpointer data)
{
  Toasts *toasts = data;

  g_clear_handle_id (&toasts->timeout, g_source_remove);
  g_clear_object (&toasts->shown);
  g_clear_object (&toasts->next);
  g_free (toasts);
}

static gboolean
show_next_toast (gpointer data)
{
  Toasts *toasts = data;

  toasts->timeout = 0;
  if ((toasts->next == NULL && !toasts->is_withdrawn) ||
      gtk_widget_get_root (GTK_WIDGET (toasts->overlay)) == NULL)
    return G_SOURCE_REMOVE;

  toasts->is_withdrawn = FALSE;
  if (toasts->shown != NULL)
    adw_toast_dismiss (toasts->shown);
  g_set_object (&toasts->shown, toasts->next);
  if (toasts->next != NULL)
    adw_toast_overlay_add_toast (toasts->overlay, g_steal_pointer (&toasts->next));
  toasts->timeout = g_timeout_add (TOAST_MILLISECONDS, show_next_toast, toasts);
  return G_SOURCE_REMOVE;
}

AdwToast *
rv_widget_show_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  Toasts *toasts = g_object_get_data (G_OBJECT (overlay), "toasts");
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (toasts == NULL)
    {
      toasts = g_new0 (Toasts, 1);
      toasts->overlay = ADW_TOAST_OVERLAY (overlay);
      g_object_set_data_full (G_OBJECT (overlay), "toasts", toasts, toasts_free);
    }

  g_clear_object (&toasts->next);
  toasts->next = toast;
  if (toasts->timeout == 0)
    show_next_toast (toasts);
  return toast;
}

void
rv_widget_withdraw_toast (GtkWidget *widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  Toasts *toasts = g_object_get_data (G_OBJECT (overlay), "toasts");

  if (toasts == NULL || toast == NULL)
    return;

  toasts->is_withdrawn |= toasts->shown == toast;
  if (toasts->next == toast)
    g_clear_object (&toasts->next);
  if (toasts->timeout == 0)
    show_next_toast (toasts);
}

GtkWidget *
rv_widget_find (GtkWidget *widget, GType type)
{
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = rv_widget_find (child, type);
  return found;
}

const char *
rv_issue_kind_get_icon (RvIssueKind kind)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-question-symbolic" };

  return icons[kind];
}

const char *
rv_issue_kind_get_title (RvIssueKind kind)
{
  /* clang-format off */
  static const char *const titles[] = { N_("Error"), N_("Warning"), N_("Low confidence") };
  /* clang-format on */

  return _ (titles[kind]);
}

char *
rv_summary_format_name (JsonObject *summary)
{
  const char *title = rv_json_string (summary, "title");
  const char *reference = rv_json_string (summary, "reference");

  /* Translators: a vendor and an invoice number */
  return reference != NULL ? g_strdup_printf (C_ ("name", "%s, %s"), title, reference)
                           : g_strdup (title);
}

char *
rv_summary_format_amount (JsonObject *summary)
{
  g_autofree char *amount = rv_spell (RV_TYPE_AMOUNT, rv_json_string (summary, "amount"));

  return amount != NULL ? g_strjoin (" ", amount, rv_json_string (summary, "currency"), NULL)
                        : g_strdup ("");
}

/* An invoice number may look like an amount or a date. */
char *
rv_issue_format_message (const RvTransaction *transaction, const RvIssue *issue)
{
  g_autoptr (JsonObject) summary = rv_transaction_summarize (transaction);

  return rv_spell_sentence (issue->message, rv_json_string (summary, "reference"));
}

char *
rv_change_format (JsonObject *change, const char *member)
{
  static const RvType types[] = { RV_TYPE_AMOUNT, RV_TYPE_NUMBER, RV_TYPE_DATE };
  const char *text = rv_json_string (change, member);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (rv_json_string (change, "type"), rv_type_to_string (types[i])) == 0)
      return g_str_equal (member, "sentence") ? rv_spell_sentence (text, NULL)
                                              : rv_spell (types[i], text);
  return g_strdup (text);
}

void
rv_places_resize (GtkStringList *places, guint length)
{
  guint present = g_list_model_get_n_items (G_LIST_MODEL (places));
  guint kept = MIN (present, length);
  g_autofree const char **blanks = g_new0 (const char *, length - kept + 1);

  for (guint i = 0; i < length - kept; i++)
    blanks[i] = "";
  gtk_string_list_splice (places, kept, present - kept, blanks);
}

char *
rv_describe_author (RvSource source, const char *author)
{
  /* Translators: the title of a workflow step */
  return source == RV_SOURCE_AGENT ? g_strdup_printf (_ ("%s (agent)"), author) : g_strdup (author);
}

void
rv_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}
