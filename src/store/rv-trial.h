/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A trial is a project inside another, its owner, in which a configuration is tried. It starts with
 * the owner's lessons, Memory and catalogs, judges each transaction alone, and exports nothing. Its
 * model calls count as the owner's. */

#define RV_TRIAL_PLAYGROUND "playground"

char *rv_trial_get_dir (RvProject *owner, const char *name);
char *rv_trial_make_dir (RvProject *owner, const char *name);

/* Creates the trial, or brings it up to date. With @learns, its agents may write to the trial's own
 * lessons. */
RvProject *rv_trial_prepare (RvProject *owner, const char *name, const RvConfig *config,
                             gboolean learns, GError **error);
gboolean rv_trial_link_catalogs (RvProject *trial, GError **error);
gboolean rv_trial_remove (RvProject *owner, const char *name, GError **error);

/* The name of a trial; NULL for any other project. */
char *rv_trial_get_name (RvProject *project);
gboolean rv_project_is_trial (RvProject *project);
RvProject *rv_trial_open_owner (RvProject *trial, GError **error);

G_END_DECLS
