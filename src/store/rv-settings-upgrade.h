/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* Replaces settings of format 1 or 2 by ones with the invoice template's new fields and checks. */
void rv_settings_upgrade_to_3 (RvConfig **config);

/* Replaces settings of format 3 or 4 by ones with the template's new arithmetic, whose classes take
 * their labels from the language packs. */
void rv_settings_upgrade_to_5 (RvConfig **config);

/* Replaces settings of format 5 by ones with a class for receipts beside that for invoices. */
void rv_settings_upgrade_to_6 (RvConfig **config);

G_END_DECLS
