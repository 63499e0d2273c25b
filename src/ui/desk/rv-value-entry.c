/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-value-entry.h"

#include "core/rv-text.h"
#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

/* A text with more characters than this does not fit into a field at its usual size. */
#define LONG_TEXT 26

struct _RvValueEntry
{
  GtkEntry parent_instance;

  gint64 transaction;
  int document;
  int row_id;
  char *name;
  char *stored;
};

G_DEFINE_FINAL_TYPE (RvValueEntry, rv_value_entry, GTK_TYPE_ENTRY)

static gboolean
is_edited (RvValueEntry *self)
{
  return !g_str_equal (self->stored, gtk_editable_get_text (GTK_EDITABLE (self)));
}

static gboolean
discard_edit (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  RvValueEntry *self = RV_VALUE_ENTRY (widget);

  if (!is_edited (self))
    return FALSE;

  gtk_editable_set_text (GTK_EDITABLE (self), self->stored);
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
  return TRUE;
}

static void
on_activate (RvValueEntry *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "desk.confirm", NULL);
}

static void
on_icon_release (RvValueEntry *self, GtkEntryIconPosition position)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (position == GTK_ENTRY_ICON_SECONDARY)
    gtk_widget_activate_action (GTK_WIDGET (self), "desk.list-candidates", NULL);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (RvValueEntry) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  GtkEditable *delegate = gtk_editable_get_delegate (GTK_EDITABLE (self));
  const char *end = text != NULL ? text + strcspn (text, "\t\r\n") : NULL;

  if (text == NULL || delegate == NULL || !gtk_widget_is_focus (GTK_WIDGET (delegate)))
    return;

  if (end[strspn (end, "\r\n")] != '\0')
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "desk.paste", "s", text);
      return;
    }
  gtk_editable_delete_selection (delegate);
  g_signal_emit_by_name (delegate, "insert-at-cursor", g_strchomp (text));
}

/* Text with several cells, as a spreadsheet copies them, is pasted into the table instead. */
static void
on_paste (GtkEditable *text, RvValueEntry *self)
{
  if (self->row_id == 0 || !gtk_editable_get_editable (text))
    return;

  g_signal_stop_emission_by_name (text, "paste-clipboard");
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_pasted,
                                 g_object_ref (self));
}

static void
rv_value_entry_finalize (GObject *object)
{
  RvValueEntry *self = RV_VALUE_ENTRY (object);

  g_free (self->name);
  g_free (self->stored);

  G_OBJECT_CLASS (rv_value_entry_parent_class)->finalize (object);
}

static void
rv_value_entry_class_init (RvValueEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_value_entry_finalize;

  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, discard_edit, NULL);
}

static void
rv_value_entry_init (RvValueEntry *self)
{
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  /* Undo and redo act on the desk's history, not on the entry's own. */
  gtk_editable_set_enable_undo (GTK_EDITABLE (self), FALSE);
  gtk_shortcut_controller_add_shortcut (keys, rv_shortcut_new ("<Control>z", "desk.undo"));
  gtk_shortcut_controller_add_shortcut (keys, rv_shortcut_new ("<Control><Shift>z", "desk.redo"));
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (keys), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (keys));
  g_signal_connect (gtk_editable_get_delegate (GTK_EDITABLE (self)), "paste-clipboard",
                    G_CALLBACK (on_paste), self);

  self->stored = g_strdup ("");
  g_object_set (self, "width-chars", 4, "max-width-chars", 4, "truncate-multiline", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "value");
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (self, "icon-release", G_CALLBACK (on_icon_release), NULL);
}

static void
set_icon (RvValueEntry *self, GtkEntryIconPosition position, const char *icon, const char *meaning)
{
  g_autofree char *tooltip = gtk_entry_get_icon_tooltip_text (GTK_ENTRY (self), position);

  if (g_strcmp0 (gtk_entry_get_icon_name (GTK_ENTRY (self), position), icon) != 0)
    gtk_entry_set_icon_from_icon_name (GTK_ENTRY (self), position, icon);
  if (icon != NULL && g_strcmp0 (tooltip, meaning) != 0)
    gtk_entry_set_icon_tooltip_text (GTK_ENTRY (self), position, meaning);

  /* GtkEntry keeps space for an icon that was removed, so the empty image is hidden. */
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_IMAGE (child))
      gtk_widget_set_visible (child,
                              gtk_image_get_storage_type (GTK_IMAGE (child)) != GTK_IMAGE_EMPTY);
}

static void
show_status (RvValueEntry *self, const RvSnapshot *snapshot, const RvIssue *issue,
             const RvValue *value)
{
  gboolean is_error = issue != NULL && issue->kind == RV_ISSUE_ERROR;
  g_autofree char *meaning = NULL;
  const char *icon = NULL;

  if (issue != NULL)
    {
      icon = rv_issue_kind_get_icon (issue->kind);
      meaning = rv_spell_message (issue->message);
    }
  else if (value->source != RV_SOURCE_EXTRACTION)
    {
      g_autofree char *source = rv_describe_author (value->source, value->author);

      icon = value->confirmed ? "object-select-symbolic" : "document-edit-symbolic";
      meaning = value->confirmed ? g_strdup_printf (_ ("Confirmed by %s"), source)
                                 : g_strdup_printf (_ ("Changed by %s"), source);
    }

  set_icon (self, GTK_ENTRY_ICON_PRIMARY, icon, meaning);
  rv_widget_set_class (GTK_WIDGET (self), "error", is_error);
  rv_widget_set_class (GTK_WIDGET (self), "warning", issue != NULL && !is_error);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  meaning != NULL ? meaning : "", -1);
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_INVALID,
      is_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

void
rv_value_entry_show (RvValueEntry *self, const RvSnapshot *snapshot, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_name (slot);
  g_autofree char *title = rv_slot_title (slot);
  g_autofree char *text = rv_spell_value (slot->field->type, slot->value);
  gboolean editable = rv_snapshot_is_editable (snapshot);
  gboolean is_long = text != NULL && g_utf8_strlen (text, -1) > LONG_TEXT;
  int row_id = slot->row != NULL ? slot->row->id : 0;
  gboolean keeps_text;

  g_return_if_fail (RV_IS_VALUE_ENTRY (self));

  keeps_text = editable && is_edited (self) && self->transaction == snapshot->transaction->id &&
               self->document == slot->document->number && self->row_id == row_id;
  self->transaction = snapshot->transaction->id;
  self->document = slot->document->number;
  self->row_id = row_id;
  rv_text_replace (&self->name, name);
  rv_text_replace (&self->stored, text != NULL ? text : "");
  if (!keeps_text && is_edited (self))
    gtk_editable_set_text (GTK_EDITABLE (self), self->stored);

  gtk_editable_set_editable (GTK_EDITABLE (self), editable);
  rv_widget_set_class (GTK_WIDGET (self), "read-only", !editable);
  rv_widget_set_class (GTK_WIDGET (self), "numeric", slot->field->type != RV_TYPE_TEXT);
  rv_widget_set_class (GTK_WIDGET (self), "long", slot->row == NULL && is_long);
  rv_widget_set_tooltip (GTK_WIDGET (self), is_long ? text : NULL);
  rv_widget_set_label (GTK_WIDGET (self), title);
  set_icon (self, GTK_ENTRY_ICON_SECONDARY,
            editable && slot->row == NULL ? "pan-down-symbolic" : NULL,
            _ ("Other Values on the Page"));
  show_status (self, snapshot, rv_snapshot_find_issue (snapshot, self->document, name),
               slot->value);
}

const char *
rv_value_entry_get_name (RvValueEntry *self)
{
  g_return_val_if_fail (RV_IS_VALUE_ENTRY (self), NULL);

  return self->name;
}

const char *
rv_value_entry_take_edit (RvValueEntry *self)
{
  g_return_val_if_fail (RV_IS_VALUE_ENTRY (self), NULL);

  if (!is_edited (self))
    return NULL;

  rv_text_replace (&self->stored, gtk_editable_get_text (GTK_EDITABLE (self)));
  return self->stored;
}
