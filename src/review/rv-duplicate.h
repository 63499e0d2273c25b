/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-record.h"

G_BEGIN_DECLS

/* The earlier document that an open issue says @document repeats: the "id" of its transaction and
 * its number as "document". NULL if there is none. */
JsonObject *rv_duplicate_find (RvProject *project, const RvTransaction *transaction,
                               const RvDocument *document);

G_END_DECLS
