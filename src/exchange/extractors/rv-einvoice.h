/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/extractors/rv-extractor-result.h"

G_BEGIN_DECLS

/* Whether @bytes start as the XML of a Factur-X, ZUGFeRD, XRechnung or other UBL invoice does.
 * rv_extraction_read() may still find it broken further on. */
gboolean rv_einvoice_recognize (GBytes *bytes);

RvExtractorResult *rv_einvoice_read (GBytes *bytes, GError **error);

G_END_DECLS
