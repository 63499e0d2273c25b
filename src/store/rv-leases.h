/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The numbers for rv_project_take_lease(). Any number below RV_LEASES_OF_DELIVERIES is the id of a
 * transaction. */
#define RV_LEASES_OF_DELIVERIES ((gint64) 1 << 40) /* plus the delivery's id */
#define RV_LEASES_OF_FILES ((gint64) 2 << 40)      /* plus 32 bits of the file's hash */
#define RV_LEASE_OF_WATCHED_FOLDER ((gint64) 3 << 40)
#define RV_LEASE_OF_STORED_FILES ((gint64) 4 << 40) /* for a backup or a purge */

G_END_DECLS
