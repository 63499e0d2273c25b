/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"
#include "evidence/rv-party-finding.h"

G_BEGIN_DECLS

/* Tells whether a name, a tax id or an account is that of a field's party. */

/* Whether @field has the role of a party's name, or of the issuer's tax id or account. */
gboolean rv_party_values_cover (const RvField *field);

/* @value is canonical. */
RvPartyFinding rv_party_values_judge (RvEvidence *evidence, const RvField *field,
                                      const char *value);

/* The values that @field could have, the likeliest first. None is known to be wrong. */
GPtrArray *rv_party_values_list (RvEvidence *evidence, const RvField *field);

G_END_DECLS
