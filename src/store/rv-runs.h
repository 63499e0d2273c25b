/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* An agent's run, as far as it has come. It is stored after every turn, so that it can go on
 * after a pause or a restart. */
typedef struct
{
  gint64 id;
  JsonArray *messages; /* the conversation */
  double seconds;      /* at work, without the pauses */
  gint64 n_calls;
  gint64 input_tokens;
  gint64 output_tokens; /* since it was last taken up */
} RvRun;

RvRun *rv_runs_begin (RvProject *project, const RvTransaction *transaction, const char *model,
                      GError **error);
RvRun *rv_runs_begin_blind_reading (RvProject *project, const RvTransaction *transaction,
                                    const char *model, GError **error);
void rv_run_free (RvRun *self);
gint64 rv_runs_find_open (RvProject *project, gint64 visit);
gboolean rv_runs_add_turn (RvProject *project, gint64 run, JsonObject *turn, GError **error);
gboolean rv_runs_save (RvProject *project, const RvRun *run, GError **error);
gboolean rv_runs_end (RvProject *project, gint64 visit, const char *ending, const char *text,
                      GError **error);
JsonArray *rv_runs_read (RvProject *project, gint64 id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRun, rv_run_free)

G_END_DECLS
