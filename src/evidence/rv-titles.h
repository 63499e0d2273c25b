/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-kind.h"
#include "document/rv-spans.h"

G_BEGIN_DECLS

/* Finds the title of a page, which tells an invoice from a credit note or a quote. */

typedef enum
{
  RV_TITLE_HINT,    /* it may be a remark, a name or the heading of a paragraph */
  RV_TITLE_LABEL,   /* small, with a number or more words, which may be about another document */
  RV_TITLE_HEADING, /* large, or alone, at the head of the page */
} RvTitleForm;

/* What a page calls itself. The spans belong to the RvSpans that it was found with. */
typedef struct
{
  RvKind kind;        /* RV_KIND_UNKNOWN if the page has no title */
  const RvSpan *span; /* nullable */
  RvTitleForm form;
  const RvSpan *rival; /* nullable: of a credit note, a title that calls the page an invoice */
} RvTitle;

/* Whether it names an order, with a figure on its line. A till numbers the guest's order so. */
gboolean rv_title_is_of_order (const RvTitle *self);

/* @first_line is the first of its page. */
RvTitle rv_title_find (const RvLayout *layout, RvSpans *spans, const RvLine *first_line);

/* A stamp such as "Cancelled" in the hidden layout, which has the slanted text. @first_line is the
 * first of its page in the visible layout. */
RvTitle rv_title_find_watermark (const RvLayout *hidden, RvSpans *hidden_spans,
                                 const RvLayout *visible, const RvLine *first_line);

G_END_DECLS
