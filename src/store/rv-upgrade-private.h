/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The parts of the migrations that schema-N.sql cannot do. They run in the same batch. */
gboolean rv_upgrade_to_3 (RvDb *db, GError **error);
gboolean rv_upgrade_to_5 (RvProject *project, GError **error);
gboolean rv_upgrade_to_6 (RvDb *db, GError **error);

G_END_DECLS
