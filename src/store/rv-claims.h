/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-integration-keys.h"

G_BEGIN_DECLS

/* The work that waits for outside agents, and which key holds what. A claim is on one visit, and
 * ends with it at the latest.
 *
 * Whatever a key cannot have is RV_ERROR_NOT_FOUND with one and the same message, be it another's,
 * at another kind of step, or not there at all. */

typedef enum
{
  RV_CLAIM_STATE_ELSEWHERE, /* not at the step of an outside agent */
  RV_CLAIM_STATE_OPEN,
  RV_CLAIM_STATE_ACTIVE,
  RV_CLAIM_STATE_LAPSED,
  RV_CLAIM_STATE_CHECKING, /* its decision is with the checks, and no time runs out */
  RV_CLAIM_STATE_OVERDUE,
} RvClaimState;

typedef struct
{
  gint64 id; /* of the transaction */
  gint64 visit;
  gint64 holder;      /* a key, or 0 */
  const RvStep *step; /* for as long as the project is open */
  RvClaimState state;
} RvClaim;

gboolean rv_claims_get (RvProject *project, gint64 id, RvClaim *claim, GError **error);

/* Of RvClaim, oldest first: what @key could claim, and what it holds. */
GArray *rv_claims_list_open (RvProject *project, const RvIntegrationKey *key, guint limit,
                             GError **error);
GArray *rv_claims_list_active (RvProject *project, const RvIntegrationKey *key, GError **error);

/* The ids of the transactions that wait for an agent, without those that need nothing but an
 * outside agent's next call. */
GArray *rv_claims_find_due (RvProject *project, GError **error);

/* The ids of outside agents' work that is overdue, or has a decision that nobody is checking. */
GArray *rv_claims_find_stalled (RvProject *project, GError **error);

/* Fails if @step is limited to keys of which none is in force. */
gboolean rv_claims_check_keys (RvProject *project, const RvStep *step, GError **error);

/* @id is NULL for the oldest. */
gboolean rv_claims_take (RvProject *project, const RvIntegrationKey *key, const gint64 *id,
                         RvClaim *claim, GError **error);

/* Whether @key may work on it now. RV_ERROR_REFUSED while its decision is being checked. */
gboolean rv_claims_check (RvProject *project, const RvIntegrationKey *key, gint64 id,
                          RvClaim *claim, GError **error);
gboolean rv_claims_renew (RvProject *project, gint64 visit, GError **error);

gboolean rv_claims_release (RvProject *project, const RvIntegrationKey *key, gint64 id,
                            GError **error);

/* Inside a batch. The second ends the claim on @id if it has lapsed, and tells what it found. */
gboolean rv_claims_revoke (RvProject *project, gint64 key, GError **error);
gboolean rv_claims_expire (RvProject *project, RvTransaction *transaction, RvClaim *claim,
                           GError **error);

G_END_DECLS
