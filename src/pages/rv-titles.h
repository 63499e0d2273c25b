/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-kind.h"
#include "pages/rv-spans.h"

G_BEGIN_DECLS

/* What a page calls itself. The spans belong to the RvSpans that it was found with. */
typedef struct
{
  RvKind kind;         /* RV_KIND_UNKNOWN if the page has no title */
  const RvSpan *span;  /* nullable */
  gboolean is_heading; /* it is large or stands alone, unlike "Invoice no. 7" among other labels */
  gboolean is_unsure;  /* its words may be the start of a remark */
  const RvSpan *rival; /* nullable: of a credit note, a title that calls the page an invoice */
} RvTitle;

/* @first_line is the first of its page. */
RvTitle rv_title_find (const RvLayout *layout, RvSpans *spans, const RvLine *first_line);

G_END_DECLS
