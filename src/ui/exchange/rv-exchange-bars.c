/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-exchange-bars.h"

#include "core/rv-json.h"
#include "store/rv-outbox.h"
#include "store/rv-watched.h"

#include <glib/gi18n.h>

struct _RvExchangeBars
{
  AdwBin parent_instance;

  GtkLabel *progress_label;
  GtkProgressBar *progress_bar;
  GtkWidget *page_button;
  GtkPicture *page_picture;
  GtkLabel *watch_label;
  GtkLabel *delivery_label;

  RvProjectTasks *tasks;
};

G_DEFINE_FINAL_TYPE (RvExchangeBars, rv_exchange_bars, ADW_TYPE_BIN)

static void
show_bar (GtkLabel *label, const char *text)
{
  if (text != NULL)
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), text != NULL);
}

static gboolean
count (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (JsonObject) watched = rv_watched_get (project, error);
  JsonObject *deliveries = watched != NULL ? rv_outbox_count (project, error) : NULL;

  if (deliveries == NULL)
    return FALSE;

  json_object_set_object_member (data, "deliveries", deliveries);
  rv_json_put_string (data, "problem", rv_json_string (watched, "problem"));
  json_object_set_int_member (data, "files", rv_watched_count_problems (project, NULL));
  return TRUE;
}

static char *
describe_deliveries (JsonObject *counts)
{
  int n_failed = (int) rv_json_int (counts, "failed", 0);
  int n_delayed = (int) rv_json_int (counts, "delayed", 0);

  if (n_failed > 0)
    return g_strdup_printf (
        ngettext ("%d delivery has failed", "%d deliveries have failed", n_failed), n_failed);
  return n_delayed > 0
             ? g_strdup_printf (ngettext ("%d delivery has not arrived yet, and is tried again",
                                          "%d deliveries have not arrived yet, and are tried again",
                                          n_delayed),
                                n_delayed)
             : NULL;
}

/* An error is ignored here, because the window reports a project that cannot be read. */
static void
on_counted (gpointer owner, JsonObject *data, const GError *error)
{
  RvExchangeBars *self = owner;
  int n_files = (int) rv_json_int (data, "files", 0);
  g_autofree char *deliveries = describe_deliveries (rv_json_object (data, "deliveries"));
  g_autofree char *files =
      n_files > 0
          ? g_strdup_printf (ngettext ("%d file in the watched folder needs attention",
                                       "%d files in the watched folder need attention", n_files),
                             n_files)
          : NULL;

  show_bar (self->delivery_label, deliveries);
  show_bar (self->watch_label, rv_json_string (data, "problem") != NULL
                                   ? _ ("The watched folder cannot be read")
                                   : files);
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_EXCHANGE_BARS (widget)->tasks, widget, count, NULL, on_counted);
}

static void
rv_exchange_bars_dispose (GObject *object)
{
  g_clear_object (&RV_EXCHANGE_BARS (object)->tasks);

  G_OBJECT_CLASS (rv_exchange_bars_parent_class)->dispose (object);
}

static void
rv_exchange_bars_class_init (RvExchangeBarsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_exchange_bars_dispose;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-exchange-bars.ui");
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, progress_label);
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, page_button);
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, page_picture);
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, watch_label);
  gtk_widget_class_bind_template_child (widget_class, RvExchangeBars, delivery_label);
}

static void
rv_exchange_bars_init (RvExchangeBars *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_exchange_bars_set_tasks (RvExchangeBars *self, RvProjectTasks *tasks)
{
  g_return_if_fail (RV_IS_EXCHANGE_BARS (self));

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
}

void
rv_exchange_bars_show_progress (RvExchangeBars *self, const char *text, double fraction)
{
  g_return_if_fail (RV_IS_EXCHANGE_BARS (self));

  gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  show_bar (self->progress_label, text);
}

void
rv_exchange_bars_show_first_page (RvExchangeBars *self, GdkPaintable *page)
{
  g_return_if_fail (RV_IS_EXCHANGE_BARS (self));

  if (page == NULL)
    gtk_menu_button_popdown (GTK_MENU_BUTTON (self->page_button));
  gtk_picture_set_paintable (self->page_picture, page);
  gtk_widget_set_visible (self->page_button, page != NULL);
}
