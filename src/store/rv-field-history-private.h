/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"
#include "store/rv-field-history.h"

G_BEGIN_DECLS

/* Migrates a project of format 2, by storing the digits and the letters of each document number
 * separately. */
gboolean rv_field_history_upgrade (RvDb *db, const RvClass *klass, GError **error);

/* Makes the keys that are not plain ASCII anew, since format 5 folds the digits of other scripts.
 */
gboolean rv_field_history_renew_keys (RvDb *db, const RvClass *klass, GError **error);

G_END_DECLS
