/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "exchange/extractors/rv-field-names.h"

G_BEGIN_DECLS

/* The table that a format's invoice lines go to. */
#define RV_EXTRACTOR_RESULT_LINES "line_items"

/* One value, as a foreign format has it. */
typedef struct
{
  const char *name;
  const char *printed;  /* nullable */
  const char *exact;    /* nullable: the format's normalized form, such as 1234.5 */
  const char *currency; /* nullable: the code of the currency that is printed with it */
  double confidence;
  RvPlace place;
  RvNaming naming;
  /* An additional value that contradicts no earlier one, like a second account. */
  gboolean is_spare;
  RvLeeway leeway;
} RvRawValue;

/* What a reader gathers from a foreign format, to be fitted to a class. */
typedef struct _RvExtractorResult RvExtractorResult;

RvExtractorResult *rv_extractor_result_new (const RvVocabulary *vocabulary);
void rv_extractor_result_free (RvExtractorResult *self);

/* These copy what they are given. A cell goes to the row that was begun last. Past a limit they
 * take no more, and rv_extractor_result_finish() fails. */
void rv_extractor_result_add_field (RvExtractorResult *self, const RvRawValue *value);
void rv_extractor_result_begin_row (RvExtractorResult *self, const char *table);
void rv_extractor_result_add_cell (RvExtractorResult *self, const RvRawValue *value);

/* Takes @terms, which the finished document will keep. */
void rv_extractor_result_take_terms (RvExtractorResult *self, RvEinvoiceTerms terms);

/* Says that the format lacks a part of the document, which a person must then look at. */
void rv_extractor_result_set_damage (RvExtractorResult *self, const char *message);

/* The extractor has read the document as a receipt. */
void rv_extractor_result_mark_as_receipt (RvExtractorResult *self);

/* Fills a document of the class that has a place for most of the values. @note gets a sentence or
 * two on the format and on what had no place. */
RvDocument *rv_extractor_result_finish (RvExtractorResult *self, const RvConfig *config,
                                        char **note, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvExtractorResult, rv_extractor_result_free)

G_END_DECLS
