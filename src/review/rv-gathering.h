/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "evidence/rv-observations.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* Makes the observations that an assessment of @transaction wants. One that cannot be made is
 * recorded as failed. This runs OCR, so no batch may be open. */
void rv_gathering_run (RvProject *project, const RvTransaction *transaction,
                       RvObservations *observations);

G_END_DECLS
