/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* What the demo's project has besides the invoice template; see docs/demo.md. */

/* Publishes the demo's steps, fields, class and rules, and no other change of the draft. Call
 * it in a batch. */
gboolean rv_demo_settings_publish (RvProject *project, GError **error);

/* It is slow, so no batch should be open. */
gboolean rv_demo_settings_import_catalogs (RvProject *project, GError **error);

/* Sets the agent's runner, with a second review if that has a model. It does nothing once a person
 * has chosen a runner, or while the draft has changes. */
gboolean rv_demo_settings_choose_runner (RvProject *project, gboolean has_model, GError **error);

G_END_DECLS
