/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The Playground: a trial (see store/rv-trial.h) in which a person tries the draft configuration on
 * documents. */

RvProject *rv_playground_prepare (RvProject *owner, GError **error);

/* Takes the owner's draft again, and puts every transaction back at the start. */
gboolean rv_playground_restart (RvProject *playground, GError **error);

G_END_DECLS
