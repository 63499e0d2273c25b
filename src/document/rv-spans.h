/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decimal.h"
#include "core/rv-normalize.h"
#include "core/rv-text.h"
#include "document/rv-layout.h"

G_BEGIN_DECLS

/* The bytes of a phrase's text from @start up to @end. */
typedef struct
{
  const RvPhrase *phrase;
  int start;
  int end;
} RvPiece;

/* Words of a page that read as a value. */
typedef struct
{
  const RvPhrase *phrase; /* where it starts */
  RvMatch match;          /* numbers have no more decimals than they need */
  RvBox box;
  char *words;
  gboolean overprinted;
  GArray *sequel; /* nullable: an RvPiece for each phrase in which it goes on */
} RvSpan;

typedef enum
{
  RV_SPAN_NUMBER,
  RV_SPAN_DATE,
  RV_SPAN_IBAN,
  RV_SPAN_CURRENCY,
  RV_SPAN_TEXT, /* not listed, but looked for */
} RvSpanKind;

/* All the values of a layout. It owns the arrays of RvSpan that it returns. */
typedef struct _RvSpans RvSpans;

RvSpanKind rv_span_kind_of (RvType type);
RvPlace rv_span_place (const RvSpan *self);
GArray *rv_span_list_pieces (const RvSpan *self);
int rv_span_get_ocr (const RvSpan *self);
RvReaders rv_span_get_readers (const RvSpan *self);
gboolean rv_span_looks_like_money (const RvSpan *self);

/* The number that @self shows, without its sign. */
RvDecimal rv_span_get_size (const RvSpan *self);
void rv_spans_sort_largest_first (GPtrArray *spans);

RvSpans *rv_spans_new (const RvLayout *layout, RvConventions conventions);
void rv_spans_free (RvSpans *self);
GPtrArray *rv_spans_list (RvSpans *self, RvSpanKind kind);
GPtrArray *rv_spans_in_phrase (RvSpans *self, const RvPhrase *phrase, RvSpanKind kind);
const RvSpan *rv_spans_at (RvSpans *self, const RvPhrase *phrase, RvSpanKind kind, int offset);
GPtrArray *rv_spans_find (RvSpans *self, RvSpanKind kind, const char *value);

/* Whether another value of its @kind stands under @span within a few lines, or over it if @step is
 * -1. */
gboolean rv_spans_column_goes_on (RvSpans *self, const RvLayout *layout, const RvSpan *span,
                                  RvSpanKind kind, int step);

RvSpan *rv_spans_add_text (RvSpans *self, const RvPhrase *phrase, int start, int end);
void rv_span_extend (RvSpan *self, const RvPhrase *phrase, int start, int end);

G_END_DECLS
