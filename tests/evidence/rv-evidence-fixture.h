/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "evidence/rv-assess.h"
#include "exchange/rv-extraction.h"
#include "support/rv-fixture.h"
#include "support/rv-test-pdf.h"

/* One document and its assessor, with no project and no database. */

#define INVOICE_HEAD                                                                               \
  "Hollowmere Tools Ltd\nInvoice\nInvoice number\tHT-72\nInvoice date\t4 March 2026\n"
#define INVOICE INVOICE_HEAD "Net total\t100.00\nVAT\t20.00\nTotal\t120.00"
#define EXTRACTION_WITH(fields, rest)                                                              \
  "{'fields': {'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-72', "                 \
  "'invoice_date': '2026-03-04', " fields "}" rest "}"
#define EXTRACTION(fields) EXTRACTION_WITH (fields, "")
#define AMOUNTS(total) "'net_total': '100.00', 'tax_total': '20.00', 'total': '" total "'"

typedef struct
{
  RvKnowledge knowledge;
  JsonArray *catalog_rows; /* nullable: the answer to every question to a catalog */
  JsonArray *hints;
  RvConfig *config;
  GPtrArray *documents;
  RvDocument *document;
  RvAssessor *assessor;
} Fixture;

static inline char *
know_no_history (const RvHistoryQuery *query, gpointer user_data)
{
  return NULL;
}

static inline JsonArray *
lend_catalog_rows (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  return ((Fixture *) user_data)->catalog_rows;
}

static inline JsonArray *
give_hints (const RvClass *klass, const char *text, gpointer user_data)
{
  return json_array_ref (((Fixture *) user_data)->hints);
}

static inline RvExtractState *
know_no_extract_state (const RvHistoryQuery *query, gpointer user_data)
{
  return NULL;
}

static inline char *
know_no_catalog (const char *name, gpointer user_data)
{
  return NULL;
}

/* Takes @pdf. */
static inline Fixture *
fixture_new_from_json (GBytes *pdf, const char *json)
{
  g_autoptr (GBytes) file = pdf;
  g_autoptr (GBytes) bytes = g_bytes_new (json, strlen (json));
  g_autoptr (GError) error = NULL;
  Fixture *self = g_new0 (Fixture, 1);

  self->knowledge = (RvKnowledge){ { know_no_history, self, lend_catalog_rows },
                                   give_hints,
                                   give_hints,
                                   know_no_extract_state,
                                   know_no_catalog };
  self->hints = json_array_new ();
  self->config = rv_template_new_invoice ();
  self->document = rv_extraction_read (bytes, self->config, &error);
  g_assert_no_error (error);
  self->document->number = 1;
  self->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_document_free);
  g_ptr_array_add (self->documents, self->document);

  self->assessor = rv_assessor_new (&self->knowledge);
  rv_assessor_set_documents (self->assessor, self->config, self->documents);
  rv_assessor_add_text (self->assessor, rv_test_pdf_read_text (file, NULL));
  rv_assessor_update (self->assessor);
  return self;
}

/* The same, for JSON that may have single quotes. */
static inline Fixture *
fixture_new_from_pdf (GBytes *pdf, const char *extraction)
{
  g_autofree char *json = rv_test_requote (extraction);

  return fixture_new_from_json (pdf, json);
}

static inline Fixture *
fixture_new (const char *lines, const char *extraction)
{
  return fixture_new_from_pdf (rv_test_pdf_from_lines (lines), extraction);
}

static inline void
fixture_free (Fixture *self)
{
  rv_assessor_free (self->assessor);
  g_ptr_array_unref (self->documents);
  rv_config_unref (self->config);
  g_clear_pointer (&self->catalog_rows, json_array_unref);
  json_array_unref (self->hints);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

static inline RvSlot
get_slot (const Fixture *self, const char *name)
{
  RvSlot slot;

  g_assert_true (rv_document_find_slot (self->document, name, &slot, NULL));
  return slot;
}

/* Answers every wanted observation with @print. */
static inline RvAssessment *
assess_with_print (const Fixture *self, RvPrint print)
{
  RvObservations *observations = rv_assessor_get_observations (self->assessor);

  rv_assessment_free (rv_assess (self->assessor));
  while (rv_observations_peek_wanted (observations) != NULL)
    rv_observations_add_print (observations, *rv_observations_peek_wanted (observations), print);
  return rv_assess (self->assessor);
}

static inline RvAssessment *
assess (const Fixture *self)
{
  return assess_with_print (self, (RvPrint){ RV_PRINT_AGREES });
}

static inline const RvIssue *
get_issue (const RvAssessment *assessment, const char *id)
{
  const RvIssue *issue = rv_issues_find (assessment->issues, id);

  g_assert_nonnull (issue);
  return issue;
}
