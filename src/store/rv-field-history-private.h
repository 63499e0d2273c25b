/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"
#include "store/rv-field-history.h"

G_BEGIN_DECLS

/* Migrates a project of format 2, by storing the digits and the letters of each document number
 * separately. */
gboolean rv_field_history_upgrade (RvDb *db, const RvClass *klass, GError **error);

G_END_DECLS
