/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-print-checks.h"

#include "core/rv-json.h"
#include "document/rv-print-ocr.h"
#include "store/rv-project-private.h"

#define MAX_PREPARED 2 /* for a field */

struct _RvPrintChecks
{
  RvProject *project;
  gint64 id;
  JsonObject *prints; /* by place: what the page says instead, or null */
  gboolean has_news;
  RvPdf *pdf; /* nullable: of the document that was last looked at */
  int pdf_number;
};

RvPrintChecks *
rv_print_checks_new (RvProject *project, gint64 id)
{
  RvPrintChecks *self = g_new0 (RvPrintChecks, 1);

  self->project = project;
  self->id = id;
  return self;
}

void
rv_print_checks_free (RvPrintChecks *self)
{
  g_clear_pointer (&self->prints, json_object_unref);
  g_clear_pointer (&self->pdf, rv_pdf_free);
  g_free (self);
}

static JsonObject *
get_prints (RvPrintChecks *self)
{
  if (self->prints == NULL)
    {
      g_autoptr (JsonArray) rows = rv_db_query (
          rv_project_get_db (self->project), NULL,
          "SELECT prints AS 'prints:json' FROM second_readings WHERE transaction_id = ?", "x",
          self->id);
      JsonObject *stored = rv_json_object (rv_json_object_at (rows, 0), "prints");

      self->prints = stored != NULL ? json_object_ref (stored) : json_object_new ();
    }
  return self->prints;
}

static RvPdf *
get_pdf (RvPrintChecks *self, const RvDocument *document, GError **error)
{
  if (self->pdf == NULL || self->pdf_number != document->number)
    {
      g_autoptr (GBytes) bytes =
          rv_project_read_file (self->project, rv_document_get_pdf_hash (document), error);

      g_clear_pointer (&self->pdf, rv_pdf_free);
      self->pdf = bytes != NULL ? rv_pdf_open (bytes, error) : NULL;
      self->pdf_number = document->number;
    }
  return self->pdf;
}

gboolean
rv_print_checks_check (RvPrintChecks *self, const RvDocument *document, const RvSpan *span,
                       const char **print, GError **error)
{
  JsonObject *prints = get_prints (self);
  g_autofree char *place = g_strdup_printf (
      "%d/%d/%d/%d/%d %s", document->number, span->phrase->line->page, span->phrase->line->turns,
      (int) (span->box.left * 10), (int) (span->box.top * 10), span->words);

  if (!json_object_has_member (prints, place))
    {
      RvPdf *pdf = get_pdf (self, document, error);
      g_autofree char *found = NULL;

      if (pdf == NULL || !rv_print_ocr_check (pdf, span, &found, error))
        return FALSE;
      json_object_set_string_member (prints, place, found);
      self->has_news = TRUE;
    }

  *print = rv_json_string (prints, place);
  return TRUE;
}

void
rv_print_checks_prepare (RvPrintChecks *self, const RvDocument *document, RvEvidence *evidence)
{
  for (guint i = 0; i < document->klass->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];
      GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (evidence), field);

      for (guint j = 0; field->critical && j < MIN (anchors->len, MAX_PREPARED); j++)
        {
          const RvSpan *span = ((RvAnchor *) anchors->pdata[j])->span;
          const char *print;

          if (rv_span_get_ocr (span) == 0 && !span->overprinted &&
              !rv_print_checks_check (self, document, span, &print, NULL))
            return;
        }
    }
}

gboolean
rv_print_checks_save (RvPrintChecks *self, GError **error)
{
  g_autofree char *prints = self->has_news ? rv_json_print_object (self->prints, FALSE) : NULL;

  self->has_news = FALSE;
  return prints == NULL ||
         rv_db_run (rv_project_get_db (self->project), error,
                    "REPLACE INTO second_readings VALUES (?, ?)", "xs", self->id, prints);
}
