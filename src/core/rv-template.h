/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

RvConfig *rv_template_new_invoice (void);

G_END_DECLS
