/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"

G_BEGIN_DECLS

/* What brings an earlier project to format 3 besides schema-3.sql, in the same batch. */
gboolean rv_upgrade_to_3 (RvDb *db, GError **error);

G_END_DECLS
