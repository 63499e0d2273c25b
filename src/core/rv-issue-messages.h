/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What checks, candidates and fixes say. See rv-message.h. */

/* clang-format off */
#define RV_ISSUE_MESSAGES(X) \
  X (RULE_UNCHECKED, N_ ("“%s” could not be checked, because a value is empty."))
/* clang-format on */
