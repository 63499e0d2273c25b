/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"

G_BEGIN_DECLS

/* A copy of @document as it is exported: a credit note's amounts are negative, however it prints
 * them. The texts stay as they arrived. */
RvDocument *rv_credit_sign_apply (const RvDocument *document);

G_END_DECLS
