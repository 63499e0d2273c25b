/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-assessor.h"

#include "evidence/rv-normalization.h"

/* The pages of one document, read for one class. */
typedef struct
{
  RvConfig *config; /* owns the class */
  RvEvidence *evidence;
} Pages;

struct _RvAssessor
{
  const RvKnowledge *knowledge;
  RvObservations *observations;
  RvConfig *config;
  GPtrArray *documents;
  GPtrArray *texts;       /* an RvDocumentText for each document */
  GPtrArray *pages;       /* Pages, likewise */
  GPtrArray *comparisons; /* likewise, or empty */
  GPtrArray *outdated;    /* Pages that wanted observations may still point into */
};

static void
pages_free (gpointer data)
{
  Pages *pages = data;

  rv_evidence_free (pages->evidence);
  rv_config_unref (pages->config);
  g_free (pages);
}

RvAssessor *
rv_assessor_new (const RvKnowledge *knowledge)
{
  RvAssessor *self;

  g_return_val_if_fail (knowledge != NULL, NULL);

  self = g_new0 (RvAssessor, 1);
  self->knowledge = knowledge;
  self->observations = rv_observations_new ();
  self->texts = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_document_text_free);
  self->pages = g_ptr_array_new_with_free_func (pages_free);
  self->comparisons = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_comparison_free);
  self->outdated = g_ptr_array_new_with_free_func (pages_free);
  return self;
}

void
rv_assessor_free (RvAssessor *self)
{
  rv_observations_free (self->observations);
  g_ptr_array_unref (self->comparisons);
  g_ptr_array_unref (self->outdated);
  g_ptr_array_unref (self->pages);
  g_ptr_array_unref (self->texts);
  g_clear_pointer (&self->config, rv_config_unref);
  g_free (self);
}

void
rv_assessor_set_documents (RvAssessor *self, RvConfig *config, GPtrArray *documents)
{
  g_return_if_fail (config != NULL);
  g_return_if_fail (documents != NULL && documents->len >= self->texts->len);

  rv_config_ref (config);
  g_clear_pointer (&self->config, rv_config_unref);
  self->config = config;
  self->documents = documents;
  g_ptr_array_set_size (self->comparisons, 0);
}

RvDocument *
rv_assessor_find_unread (const RvAssessor *self)
{
  return self->texts->len < self->documents->len ? self->documents->pdata[self->texts->len] : NULL;
}

RvEvidence *
rv_assessor_read_as (const RvAssessor *self, const RvDocument *document, const RvClass *klass)
{
  g_return_val_if_fail (document->number <= (int) self->texts->len, NULL);

  return rv_evidence_new (self->texts->pdata[document->number - 1], klass,
                          self->config->conventions);
}

static Pages *
pages_new (const RvAssessor *self, const RvDocument *document)
{
  Pages *pages = g_new (Pages, 1);

  pages->config = rv_config_ref (self->config);
  pages->evidence = rv_assessor_read_as (self, document, document->klass);
  return pages;
}

void
rv_assessor_add_text (RvAssessor *self, RvDocumentText *text)
{
  const RvDocument *document = rv_assessor_find_unread (self);

  g_return_if_fail (document != NULL);
  g_return_if_fail (text != NULL);

  g_ptr_array_add (self->texts, text);
  g_ptr_array_add (self->pages, pages_new (self, document));
}

static JsonArray *
recall_hints (const RvAssessor *self, const RvDocument *document)
{
  const RvField *field = rv_class_get_issuer (document->klass);
  const char *issuer = field != NULL ? rv_document_get (document, field)->text : NULL;

  return self->knowledge->recall_hints (document->klass, issuer,
                                        self->knowledge->history.user_data);
}

void
rv_assessor_update (RvAssessor *self)
{
  g_return_if_fail (rv_assessor_find_unread (self) == NULL);

  g_ptr_array_set_size (self->comparisons, 0);
  for (guint i = 0; i < self->documents->len; i++)
    {
      RvDocument *document = self->documents->pdata[i];
      g_autoptr (JsonArray) hints = recall_hints (self, document);
      Pages *pages = self->pages->pdata[i];

      if (rv_evidence_get_class (pages->evidence) != document->klass)
        {
          g_ptr_array_add (self->outdated, pages);
          self->pages->pdata[i] = pages = pages_new (self, document);
        }

      rv_evidence_set_hints (pages->evidence, hints);
      rv_normalization_apply (document, pages->evidence);
      g_ptr_array_add (self->comparisons, rv_comparison_new (document, pages->evidence));
    }

  if (rv_observations_peek_wanted (self->observations) == NULL)
    g_ptr_array_set_size (self->outdated, 0);
}

gboolean
rv_assessor_is_updated (const RvAssessor *self)
{
  return self->comparisons->len > 0;
}

const RvConfig *
rv_assessor_get_config (const RvAssessor *self)
{
  return self->config;
}

GPtrArray *
rv_assessor_get_documents (const RvAssessor *self)
{
  return self->documents;
}

const RvKnowledge *
rv_assessor_get_knowledge (const RvAssessor *self)
{
  return self->knowledge;
}

RvObservations *
rv_assessor_get_observations (const RvAssessor *self)
{
  return self->observations;
}

const RvComparison *
rv_assessor_compare (const RvAssessor *self, const RvDocument *document)
{
  g_return_val_if_fail (rv_assessor_is_updated (self), NULL);

  return self->comparisons->pdata[document->number - 1];
}

GArray *
rv_assessor_test_rules (const RvAssessor *self)
{
  return rv_rules_test (self->config->rules, self->documents, &self->knowledge->history);
}
