/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-class.h"
#include "document/rv-layout.h"

G_BEGIN_DECLS

/* Guesses the value of a field that names a party, such as the vendor, with the likeliest first.
 * The field with the issuer's role is taken to name the document's sender. */
GPtrArray *rv_party_names_guess (const RvLayout *layout, const RvClass *klass,
                                 const RvField *field);

G_END_DECLS
