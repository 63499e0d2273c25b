/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-payment-code.h"
#include "document/rv-document-text.h"
#include "evidence/rv-anchors.h"
#include "evidence/rv-currencies.h"
#include "evidence/rv-parties.h"
#include "evidence/rv-printed-rows.h"
#include "evidence/rv-titles.h"

G_BEGIN_DECLS

/* What the pages of a document show, read for the fields of its class, which must outlive it. */
typedef struct _RvEvidence RvEvidence;

RvEvidence *rv_evidence_new (const RvDocumentText *text, const RvClass *klass,
                             RvConventions fallback);
void rv_evidence_free (RvEvidence *self);
/* Reads the fields again if @hints have changed, which frees the earlier anchors and rows. */
void rv_evidence_set_hints (RvEvidence *self, JsonArray *hints);
JsonArray *rv_evidence_get_hints (RvEvidence *self);

const RvClass *rv_evidence_get_class (RvEvidence *self);
const RvWording *rv_evidence_get_wording (RvEvidence *self);
RvConventions rv_evidence_get_conventions (RvEvidence *self);
RvConventions rv_evidence_get_likely_conventions (RvEvidence *self);
gboolean rv_evidence_has_ocr (RvEvidence *self);
const RvLayout *rv_evidence_get_layout (RvEvidence *self);
RvSpans *rv_evidence_get_spans (RvEvidence *self);
const RvAnchors *rv_evidence_get_anchors (RvEvidence *self);
const RvParties *rv_evidence_get_parties (RvEvidence *self);
const RvCurrency *rv_evidence_get_currency (RvEvidence *self);
GPtrArray *rv_evidence_get_rows (RvEvidence *self, const RvTable *table);

/* Whether @span is among the lines of an item, in any table. */
gboolean rv_evidence_is_in_item (RvEvidence *self, const RvSpan *span);

/* Of RvShopName. */
GPtrArray *rv_evidence_get_shop_names (RvEvidence *self);

/* Of RvPaymentCode. */
const GPtrArray *rv_evidence_get_payment_codes (RvEvidence *self);

/* The title of the page that starts with @first_line, and that of the whole document. */
const RvTitle *rv_evidence_get_page_title (RvEvidence *self, const RvLine *first_line);
const RvTitle *rv_evidence_get_title (RvEvidence *self);

/* As rv_till_lines_read(). */
GArray *rv_evidence_read_till_amounts (RvEvidence *self);

/* The caller owns these arrays, but not the RvSpan in them. Values are canonical. */
GPtrArray *rv_evidence_find (RvEvidence *self, const RvField *field, const char *value);
GPtrArray *rv_evidence_find_hidden (RvEvidence *self, const RvField *field, const char *value);
GPtrArray *rv_evidence_find_words (RvEvidence *self, const char *words);
GPtrArray *rv_evidence_list (RvEvidence *self, const RvField *field, const char *near);

/* A name, a description or an address, as opposed to a code. */
gboolean rv_value_is_prose (const RvField *field, const char *value);

gboolean rv_evidence_favours (RvEvidence *self, const RvSpan *span, const RvField *field,
                              const char *value);
gboolean rv_span_shows (const RvSpan *self, const RvField *field, const char *value);
char *rv_span_read (const RvSpan *self, const RvField *field, gboolean second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvEvidence, rv_evidence_free)

G_END_DECLS
