/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the Activity Log and the state of a transaction say. See rv-message.h. */

/* clang-format off */
#define RV_ACTIVITY_MESSAGES(X)
/* clang-format on */
