/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The offer to take a recurring buyer for our company. */

/* The recipient of exported documents from three issuers or more. NULL if there is none, if our
 * company has a name, if the offer was answered before, or if configuring is locked. */
char *rv_company_offer_find (RvProject *project);

/* Accepting publishes the name, and nothing else of the draft. */
gboolean rv_company_offer_accept (RvProject *project, const char *name, GError **error);
gboolean rv_company_offer_dismiss (RvProject *project, GError **error);

G_END_DECLS
