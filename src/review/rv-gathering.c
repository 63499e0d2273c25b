/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-gathering.h"

#include "core/rv-debug.h"
#include "document/rv-print-ocr.h"

static RvPdf *
open_pdf (RvProject *project, const RvDocument *document, GError **error)
{
  g_autoptr (GBytes) bytes =
      rv_project_read_file (project, rv_document_get_pdf_hash (document), error);

  return bytes != NULL ? rv_pdf_open (bytes, error) : NULL;
}

void
rv_gathering_run (RvProject *project, const RvTransaction *transaction,
                  RvObservations *observations)
{
  g_autoptr (RvPdf) pdf = NULL;
  int opened = 0;

  g_return_if_fail (!rv_project_is_in_batch (project));

  while (rv_observations_peek_wanted (observations) != NULL)
    {
      RvPrintRequest request = *rv_observations_peek_wanted (observations);
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;
      RvPrint print;

      if (pdf == NULL || opened != request.document)
        {
          g_clear_pointer (&pdf, rv_pdf_free);
          pdf = open_pdf (project, transaction->documents->pdata[request.document - 1], &error);
          opened = request.document;
        }

      if (pdf == NULL || !rv_print_ocr_check (pdf, request.span, request.likeness, &text, &error))
        print = (RvPrint){ RV_PRINT_FAILED, error->message };
      else
        print = (RvPrint){ text != NULL ? RV_PRINT_DIFFERS : RV_PRINT_AGREES, text };

      rv_debug (RV_LOG_REVIEW, "The print of “%s”: %s", request.span->words,
                print.text != NULL ? print.text : "the same");
      rv_observations_add_print (observations, request, print);
    }
}
