/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-import.h"

G_BEGIN_DECLS

/* Makes one transaction of @arrivals, and returns its id, or 0 on an error. */
gint64 rv_test_import (RvProject *project, const RvArrival *arrivals, guint n_arrivals,
                       GError **error);

G_END_DECLS
