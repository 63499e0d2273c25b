/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"
#include "evidence/rv-party-finding.h"

G_BEGIN_DECLS

/* As rv-party-values.h, for the issuer of a receipt. Whatever a till prints is about its shop. */

/* @spans are the places that show @name, and are at least one. */
RvPartyFinding rv_shop_values_judge (RvEvidence *evidence, const char *name, GPtrArray *spans);
GPtrArray *rv_shop_values_list (RvEvidence *evidence);

G_END_DECLS
