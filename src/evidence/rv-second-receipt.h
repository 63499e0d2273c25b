/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Finds the first item of another receipt: a time stamp, items and a total that follow a total. A
 * card slip and a copy of the same receipt are none. The result's page is 0 if there is none. */
RvPlace rv_second_receipt_find (RvEvidence *evidence);

G_END_DECLS
