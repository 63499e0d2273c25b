/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-company-bar.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-company-offer.h"
#include "ui/rv-toasts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define RV_TYPE_COMPANY_BAR (rv_company_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvCompanyBar, rv_company_bar, RV, COMPANY_BAR, AdwBin)

struct _RvCompanyBar
{
  AdwBin parent_instance;

  GtkLabel *label;

  RvProjectTasks *tasks;
  char *name; /* NULL while nothing is offered */
};

G_DEFINE_FINAL_TYPE (RvCompanyBar, rv_company_bar, ADW_TYPE_BIN)

static gboolean
find_offer (RvProject *project, JsonObject *data, GError **error)
{
  g_autofree char *name = rv_company_offer_find (project);

  rv_json_put_string (data, "name", name);
  return TRUE;
}

static void
show_offer (RvCompanyBar *self, const char *name)
{
  g_autofree char *text =
      name != NULL ? g_strdup_printf (_ ("Several vendors bill “%s”. Is that your company?"), name)
                   : NULL;

  rv_text_replace (&self->name, name);
  gtk_label_set_text (self->label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self), name != NULL);
}

static void
on_found (gpointer self, JsonObject *data, const GError *error)
{
  show_offer (self, rv_json_string (data, "name"));
}

static void
reload (RvCompanyBar *self)
{
  RvWorkspace *workspace = rv_project_tasks_get_workspace (self->tasks);

  if (rv_workspace_has_transactions (workspace) && !rv_workspace_is_demo (workspace))
    rv_project_tasks_read (self->tasks, self, find_offer, NULL, on_found);
}

static gboolean
store_answer (RvProject *project, JsonObject *data, GError **error)
{
  const char *name = rv_json_string (data, "name");

  return name != NULL ? rv_company_offer_accept (project, name, error)
                      : rv_company_offer_dismiss (project, error);
}

static void
on_answered (gpointer self, JsonObject *data, const GError *error)
{
  show_offer (self, NULL);
  if (error != NULL)
    rv_widget_show_toast (self, error->message);
}

static void
answer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvCompanyBar *self = RV_COMPANY_BAR (widget);
  JsonObject *data = json_object_new ();

  if (g_str_equal (action, "offer.accept"))
    rv_json_put_string (data, "name", self->name);
  rv_project_tasks_write (self->tasks, self, store_answer, data, on_answered);
}

static void
rv_company_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_COMPANY_BAR);

  G_OBJECT_CLASS (rv_company_bar_parent_class)->dispose (object);
}

static void
rv_company_bar_finalize (GObject *object)
{
  g_object_unref (RV_COMPANY_BAR (object)->tasks);
  g_free (RV_COMPANY_BAR (object)->name);

  G_OBJECT_CLASS (rv_company_bar_parent_class)->finalize (object);
}

static void
rv_company_bar_class_init (RvCompanyBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_company_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = rv_company_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/rv-company-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RvCompanyBar, label);
  gtk_widget_class_install_action (widget_class, "offer.accept", NULL, answer);
  gtk_widget_class_install_action (widget_class, "offer.dismiss", NULL, answer);
}

static void
rv_company_bar_init (RvCompanyBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rv_company_bar_new (RvProjectTasks *tasks)
{
  RvCompanyBar *self = g_object_new (RV_TYPE_COMPANY_BAR, NULL);

  self->tasks = g_object_ref (tasks);
  g_signal_connect_object (rv_project_tasks_get_workspace (tasks), "listed", G_CALLBACK (reload),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
