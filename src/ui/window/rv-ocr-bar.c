/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-ocr-bar.h"

#include "core/rv-json.h"
#include "document/rv-document-text.h"

/* A longer document is judged by so many pages. */
#define MAX_PAGES 10

struct _RvOcrBar
{
  AdwBin parent_instance;

  GtkLabel *label;

  RvProjectTasks *tasks;
  RvOcrSetup *setup;
  gint64 examined; /* the last transaction that was searched for a scan */
  gboolean has_met_scan;
  gboolean is_dismissed;
};

G_DEFINE_FINAL_TYPE (RvOcrBar, rv_ocr_bar, ADW_TYPE_BIN)

static void
update (RvOcrBar *self)
{
  const RvOcrStatus *status = rv_ocr_setup_get_status (self->setup);
  gboolean is_lacking = status != NULL && rv_ocr_status_is_lacking (status);

  if (is_lacking)
    gtk_label_set_text (self->label, rv_ocr_status_describe (status));
  gtk_widget_set_visible (GTK_WIDGET (self),
                          is_lacking && self->has_met_scan && !self->is_dismissed);
}

static void
dismiss (RvOcrBar *self)
{
  self->is_dismissed = TRUE;
  update (self);
}

/* A text that cannot be read counts as no scan, since the desk reports that. */
static gboolean
find_scan (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (GBytes) bytes = rv_project_read_file (project, rv_json_string (data, "text"), NULL);
  g_autoptr (RvDocumentText) text = bytes != NULL ? rv_document_text_load (bytes, NULL) : NULL;
  int n_pages = text != NULL ? rv_document_text_get_n_pages (text) : 0;

  for (int number = 1; number <= MIN (n_pages, MAX_PAGES); number++)
    {
      g_auto (RvPageText) page = rv_document_text_get_page (text, number);

      if (page.is_scan)
        rv_json_put_flag (data, "has_scan", TRUE);
    }
  return TRUE;
}

static void
on_examined (gpointer self, JsonObject *data, const GError *error)
{
  if (rv_json_boolean (data, "has_scan", FALSE))
    rv_ocr_bar_note_scan (self);
}

static void
examine (RvOcrBar *self, RvWorkspace *workspace)
{
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (workspace);

  if (self->has_met_scan || snapshot == NULL || snapshot->transaction->id == self->examined)
    return;

  self->examined = snapshot->transaction->id;
  for (guint i = 0; i < snapshot->transaction->documents->len; i++)
    {
      const RvDocument *document = snapshot->transaction->documents->pdata[i];
      JsonObject *data;

      if (document->text_hash == NULL)
        continue;

      data = json_object_new ();
      json_object_set_string_member (data, "text", document->text_hash);
      rv_project_tasks_read (self->tasks, self, find_scan, data, on_examined);
    }
}

static void
rv_ocr_bar_finalize (GObject *object)
{
  g_clear_object (&RV_OCR_BAR (object)->tasks);
  g_clear_object (&RV_OCR_BAR (object)->setup);

  G_OBJECT_CLASS (rv_ocr_bar_parent_class)->finalize (object);
}

static void
rv_ocr_bar_class_init (RvOcrBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_ocr_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/window/rv-ocr-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RvOcrBar, label);
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
}

static void
rv_ocr_bar_init (RvOcrBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_ocr_bar_watch (RvOcrBar *self, RvProjectTasks *tasks, RvOcrSetup *setup)
{
  g_return_if_fail (RV_IS_OCR_BAR (self));

  self->tasks = g_object_ref (tasks);
  self->setup = g_object_ref (setup);
  g_signal_connect_object (setup, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rv_project_tasks_get_workspace (tasks), "changed", G_CALLBACK (examine),
                           self, G_CONNECT_SWAPPED);
}

void
rv_ocr_bar_note_scan (RvOcrBar *self)
{
  g_return_if_fail (RV_IS_OCR_BAR (self));

  if (!self->has_met_scan)
    rv_ocr_setup_check (self->setup);
  self->has_met_scan = TRUE;
}
