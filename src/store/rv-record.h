/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-activity-kind.h"
#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* What happened to a transaction: its activity, findings, decisions and runs. */

/* Who acts. */
typedef struct
{
  RvSource source;
  const char *name; /* a person's name, or the title of an agent's step */
  gint64 run;       /* 0 without one */
} RvActor;

typedef struct
{
  const char *purpose;
  const char *model;
  gint64 input_tokens;
  gint64 output_tokens;
  double cost;
} RvUsage;

/* The user at this workstation. */
RvActor rv_actor_person (void);

/* Adds an entry to the Activity Log, and takes @message. @actor is NULL for the workflow itself,
 * and
 * @change is nullable. */
gboolean rv_record_activity (RvProject *project, const RvTransaction *transaction,
                             const RvActor *actor, RvActivityKind kind, RvMessage *message,
                             JsonObject *change, GError **error);
gboolean rv_record_comment (RvProject *project, gint64 id, const RvActor *actor, const char *text,
                            GError **error);
gboolean rv_record_finding (RvProject *project, gint64 visit, JsonObject *finding, GError **error);

gboolean rv_record_usage (RvProject *project, const RvTransaction *transaction, gint64 run,
                          const RvUsage *usage, GError **error);

gboolean rv_record_was_exported (RvProject *project, gint64 id);

/* Of the present visit. */
JsonArray *rv_record_read_findings (RvProject *project, gint64 visit, GError **error);
JsonArray *rv_record_read_changes (RvProject *project, const RvTransaction *transaction,
                                   GError **error);

/* The whole transaction, as "reviewer-cli show --json" prints it; see docs/formats.md. */
JsonObject *rv_record_show (RvProject *project, const RvTransaction *transaction, GError **error);

G_END_DECLS
