/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-class.h"
#include "document/rv-layout.h"

G_BEGIN_DECLS

/* Guesses at a field that names a party, the likeliest first. The field that gives a document its
 * title is taken to name its sender. */
GPtrArray *rv_party_names_guess (const RvLayout *layout, const RvClass *klass,
                                 const RvField *field);

G_END_DECLS
