/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-errands.h"

#include "core/rv-error.h"
#include "ui/rv-toasts.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvErrands
{
  GObject parent_instance;

  RvWorkspace *workspace;
  RvWorker *worker;
  guint n_pending;
  gboolean has_news;
};

typedef struct
{
  RvErrands *errands;
  GWeakRef owner;
  RvErrandFunc func;
  RvErrandDone done;
  JsonObject *data;
  gboolean writes;
  gboolean may_open;
  GError *error;
} Errand;

typedef struct
{
  void (*reload) (GtkWidget *widget);
} Watch;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (RvErrands, rv_errands, G_TYPE_OBJECT)

/* News waits for the errands under way, so that slow readings do not pile up. */
static void
tell_news (RvErrands *self)
{
  if (!self->has_news || self->n_pending > 0)
    return;

  self->has_news = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
on_listed (RvErrands *self)
{
  self->has_news = TRUE;
  tell_news (self);
}

static void
carry_out (RvWorker *worker, gpointer job)
{
  Errand *errand = job;
  RvProject *project = NULL;

  if (errand->may_open)
    project = rv_worker_get_project (worker, &errand->error);
  else
    g_set_error_literal (&errand->error, RV_ERROR, RV_ERROR_STORAGE,
                         _ ("The project is not open."));

  if (project != NULL)
    errand->func (project, errand->data, &errand->error);
}

static gboolean
finish (gpointer job)
{
  g_autofree Errand *errand = job;
  g_autoptr (RvErrands) self = errand->errands;
  g_autoptr (GObject) owner = g_weak_ref_get (&errand->owner);
  g_autoptr (JsonObject) data = errand->data;
  g_autoptr (GError) error = errand->error;
  gboolean is_wanted =
      owner != NULL && (!GTK_IS_WIDGET (owner) || gtk_widget_get_root (GTK_WIDGET (owner)) != NULL);

  g_weak_ref_clear (&errand->owner);
  self->n_pending--;
  self->has_news |= errand->writes;

  if (is_wanted && errand->done != NULL)
    errand->done (owner, data, error);
  else if (is_wanted && error != NULL)
    rv_widget_show_toast (GTK_WIDGET (owner), error->message);
  tell_news (self);
  return G_SOURCE_REMOVE;
}

static void
push (RvErrands *self, gpointer owner, Errand order)
{
  Errand *errand = g_memdup2 (&order, sizeof order);

  errand->errands = g_object_ref (self);
  g_weak_ref_init (&errand->owner, owner);
  if (errand->data == NULL)
    errand->data = json_object_new ();

  /* It is for the workspace to create the project, or the demo. */
  errand->may_open = rv_workspace_get_rows (self->workspace) != NULL;
  self->n_pending++;
  rv_worker_push (self->worker, carry_out, finish, errand);
}

void
rv_errands_read (RvErrands *self, gpointer owner, RvErrandFunc func, JsonObject *data,
                 RvErrandDone done)
{
  push (self, owner, (Errand){ .func = func, .data = data, .done = done });
}

void
rv_errands_write (RvErrands *self, gpointer owner, RvErrandFunc func, JsonObject *data,
                  RvErrandDone done)
{
  push (self, owner, (Errand){ .func = func, .data = data, .done = done, .writes = TRUE });
}

static void
on_watcher_mapped (RvErrands *self, GtkWidget *widget)
{
  const Watch *watch = g_object_get_data (G_OBJECT (widget), "watch");

  g_signal_connect_object (self, "changed", G_CALLBACK (watch->reload), widget, G_CONNECT_SWAPPED);
  watch->reload (widget);
}

static void
on_watcher_unmapped (RvErrands *self, GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (self, widget);
}

void
rv_errands_watch (RvErrands *self, GtkWidget *widget, void (*reload) (GtkWidget *widget))
{
  Watch watch = { reload };

  g_object_set_data_full (G_OBJECT (widget), "watch", g_memdup2 (&watch, sizeof watch), g_free);
  g_signal_connect_object (widget, "map", G_CALLBACK (on_watcher_mapped), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (on_watcher_unmapped), self,
                           G_CONNECT_SWAPPED);
}

static void
rv_errands_finalize (GObject *object)
{
  RvErrands *self = RV_ERRANDS (object);

  rv_worker_free (self->worker);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (rv_errands_parent_class)->finalize (object);
}

static void
rv_errands_class_init (RvErrandsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_errands_finalize;

  changed_signal = g_signal_new ("changed", RV_TYPE_ERRANDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
rv_errands_init (RvErrands *self)
{
}

RvErrands *
rv_errands_new (RvWorkspace *workspace)
{
  RvErrands *self = g_object_new (RV_TYPE_ERRANDS, NULL);

  self->workspace = g_object_ref (workspace);
  self->worker = rv_worker_new (rv_workspace_get_dir (workspace));
  g_signal_connect_object (workspace, "listed", G_CALLBACK (on_listed), self, G_CONNECT_SWAPPED);
  return self;
}

RvWorkspace *
rv_errands_get_workspace (RvErrands *self)
{
  return self->workspace;
}
