/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-einvoice-terms.h"
#include "core/rv-xml.h"

G_BEGIN_DECLS

/* From an invoice in UBL or CII. */
RvEinvoiceTerms rv_einvoice_terms_select (xmlDoc *document);

/* The same from its file. All is zero if that is no XML. */
RvEinvoiceTerms rv_einvoice_terms_parse (GBytes *bytes);

G_END_DECLS
