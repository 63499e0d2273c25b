/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-einvoice-terms.h"
#include "core/rv-xml.h"

G_BEGIN_DECLS

/* Reads the terms from an e-invoice in the UBL or CII syntax. */
RvEinvoiceTerms rv_einvoice_terms_select (xmlDoc *document);

/* Reads the terms from the bytes of such a file. All members are zero if it is not XML. */
RvEinvoiceTerms rv_einvoice_terms_parse (GBytes *bytes);

G_END_DECLS
