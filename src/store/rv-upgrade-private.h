/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"

G_BEGIN_DECLS

/* The part of the migration to format 3 that schema-3.sql cannot do. It runs in the same batch. */
gboolean rv_upgrade_to_3 (RvDb *db, GError **error);

G_END_DECLS
