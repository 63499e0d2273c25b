/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-classify.h"

#include "core/rv-reclass.h"
#include "evidence/rv-class-fit.h"

static void
classify (const RvAssessor *assessor, RvDocument *document)
{
  gboolean is_guess;
  const RvClass *best = rv_class_fit_find_best (assessor, document, &is_guess);

  if (best != document->klass)
    rv_reclass (document, best);
  if (is_guess)
    rv_text_replace (&document->extracted->guessed_class, best->name);
}

void
rv_classify_documents (RvAssessor *assessor)
{
  GPtrArray *documents;

  g_return_if_fail (rv_assessor_is_updated (assessor));

  if (rv_assessor_get_config (assessor)->classes->len == 1)
    return;

  documents = rv_assessor_get_documents (assessor);
  for (guint i = 0; i < documents->len; i++)
    if (rv_document_is_being_extracted (documents->pdata[i]))
      classify (assessor, documents->pdata[i]);
  rv_assessor_update (assessor);
}
