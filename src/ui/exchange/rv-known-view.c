/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-known-view.h"

#include "ui/exchange/rv-file-rows.h"
#include "ui/rv-compat.h"

#include <glib/gi18n.h>

struct _RvKnownView
{
  AdwBin parent_instance;

  GtkListBox *list;

  GtkWidget *owner; /* outlives the dialog */
  GtkWidget *dialog;
  GArray *known;
  RvImportAgain callback;
};

G_DEFINE_FINAL_TYPE (RvKnownView, rv_known_view, ADW_TYPE_BIN)

static void
show (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action_variant (RV_KNOWN_VIEW (widget)->owner, "win.show", parameter);
  rv_compat_close_dialog (RV_KNOWN_VIEW (widget)->dialog);
}

static void
import_again (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvKnownView *self = RV_KNOWN_VIEW (widget);
  int index = g_variant_get_int32 (parameter);

  self->callback (self->owner, g_array_index (self->known, RvKnown, index).incoming);
  gtk_widget_set_sensitive (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, index)), FALSE);
  if (self->known->len == 1)
    rv_compat_close_dialog (self->dialog);
}

static void
rv_known_view_finalize (GObject *object)
{
  g_array_unref (RV_KNOWN_VIEW (object)->known);

  G_OBJECT_CLASS (rv_known_view_parent_class)->finalize (object);
}

static void
rv_known_view_class_init (RvKnownViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_known_view_finalize;

  gtk_widget_class_install_action (widget_class, "known.show", "x", show);
  gtk_widget_class_install_action (widget_class, "known.import", "i", import_again);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-known-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvKnownView, list);
}

static void
rv_known_view_init (RvKnownView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_known_view_present (GtkWidget *owner, GArray *known, RvImportAgain callback)
{
  RvKnownView *self = g_object_new (RV_TYPE_KNOWN_VIEW, NULL);

  self->owner = owner;
  self->known = g_array_ref (known);
  self->callback = callback;

  for (int i = 0; i < (int) MIN (known->len, RV_FILE_ROWS_MAX); i++)
    {
      const RvKnown *file = &g_array_index (known, RvKnown, i);
      g_autofree char *text =
          g_strdup_printf (_ ("Imported as transaction %lld."), (long long) file->earlier);
      AdwActionRow *row = rv_file_row_add (GTK_WIDGET (self->list), file->incoming->name, text);

      rv_file_row_add_button (row, _ ("Show"), NULL, "known.show",
                              g_variant_new_int64 (file->earlier));
      rv_file_row_add_button (row, _ ("Import Again"), NULL, "known.import",
                              g_variant_new_int32 (i));
    }
  self->dialog =
      rv_compat_show_sized_sheet (owner, _ ("Imported Before"), GTK_WIDGET (self), 600, 420);
}
