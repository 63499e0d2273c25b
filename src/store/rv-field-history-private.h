/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"
#include "store/rv-field-history.h"

G_BEGIN_DECLS

/* Gives the numbers in a project of format 2 their digits and letters. */
gboolean rv_field_history_upgrade (RvDb *db, const RvClass *klass, GError **error);

G_END_DECLS
