/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* The built-in configurations from which a new project starts. */

RvConfig *rv_template_new_invoice (void);

/* @name is "invoice", or "orders", which adds the purchase order that an invoice comes with. */
RvConfig *rv_template_new (const char *name, GError **error);

G_END_DECLS
