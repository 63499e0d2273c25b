/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* An evaluation is a trial that holds a transaction for each case of a set. They count from 1. */

#define RV_EVALUATION_MAX_PASSES 5

/* All but the set may be zero. What is given overrides every Agent Review step. */
typedef struct
{
  const char *set;
  gboolean published; /* rather than the draft */
  const char *runner; /* "rules" for no agent, "page_check" or "built_in" */
  const char *model;
  const char *auditor; /* "off", "report_only" or "fix_and_block" */
  gboolean plants;
  guint sample;
  guint seed;
  guint passes;      /* with several, the agent keeps lessons from one to the next */
  gboolean extracts; /* the Extract step gives the values, so there are none to plant errors in */
} RvEvaluationPlan;

/* Returns a new one, or the same one if it was left unfinished; 0 on an error. */
gint64 rv_evaluation_prepare (RvProject *owner, const RvEvaluationPlan *plan,
                              GCancellable *cancellable, GError **error);

/* Until each case has ended or waits for a model. @observer hears of the trial's transactions. */
gboolean rv_evaluation_run (RvProject *owner, gint64 id, const RvObserver *observer,
                            GCancellable *cancellable, GError **error);

/* As docs/evaluation.md has it. The list is newest first, has no "cases", and leaves out what
 * cannot be read. */
JsonObject *rv_evaluation_read (RvProject *owner, gint64 id, GError **error);
JsonArray *rv_evaluations_list (RvProject *owner);
gboolean rv_evaluation_remove (RvProject *owner, gint64 id, GError **error);
char *rv_evaluation_get_dir (RvProject *owner, gint64 id);

/* For a person: who reviewed, in which @pass unless that is 0; and on what, and how far it is. */
char *rv_evaluation_get_title (JsonObject *report, guint pass);
char *rv_evaluation_summarize (JsonObject *report);

G_END_DECLS
