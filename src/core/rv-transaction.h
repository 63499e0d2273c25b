/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "core/rv-summary.h"

G_BEGIN_DECLS

typedef enum
{
  RV_STATE_RUNNING,
  RV_STATE_WAITING_FOR_AGENT,
  RV_STATE_PAUSED,
  RV_STATE_WAITING_FOR_PERSON,
  RV_STATE_EXPORTED,
  RV_STATE_REJECTED,
  RV_STATE_FAILED,
} RvState;

/* Documents that are reviewed together, as they stood when they were read from the project. */
typedef struct
{
  gint64 id;
  gint64 revision;
  RvConfig *config; /* what was published when it reached its step */
  RvState state;
  const RvStep *step;
  gint64 visit;      /* the id of its present visit to that step */
  RvMessage *reason; /* nullable: why it waits, is paused or has failed */

  GPtrArray *documents; /* of RvDocument; at least one */
  GPtrArray *issues;    /* of RvIssue: the open ones, in the order to take them */
  GPtrArray *unchecked; /* of RvIssue: rules that could not be checked, and need not be */
  JsonObject *settled;  /* the figures of each issue that a person settled, by id */
} RvTransaction;

const char *rv_state_to_string (RvState state);
RvState rv_state_from_string (const char *name);
const char *rv_state_get_title (RvState state);

RvTransaction *rv_transaction_new (RvConfig *config);
void rv_transaction_free (RvTransaction *self);
gboolean rv_transaction_read_content (RvTransaction *self, JsonObject *content, GError **error);
JsonObject *rv_transaction_write_content (const RvTransaction *self);

void rv_transaction_add_document (RvTransaction *self, RvDocument *document);
RvDocument *rv_transaction_get_document (const RvTransaction *self, gint64 number, GError **error);
gboolean rv_transaction_check_turn (const RvTransaction *self, RvSource source, GError **error);
gboolean rv_transaction_is_blocked_by (const RvTransaction *self, const RvIssue *issue,
                                       RvSource decider);
const RvIssue *rv_transaction_find_blocker (const RvTransaction *self, RvSource decider);
RvSummary *rv_transaction_summarize (const RvTransaction *self);
JsonObject *rv_transaction_to_json (const RvTransaction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvTransaction, rv_transaction_free)

G_END_DECLS
