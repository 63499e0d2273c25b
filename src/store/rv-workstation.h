/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/rv-step.h"

G_BEGIN_DECLS

/* The settings that belong to this computer rather than to a project. These block. */
JsonObject *rv_workstation_load (GError **error);
gboolean rv_workstation_set (const char *key, const char *json, GError **error);

/* The auditor settings that hold for @step: its own, or else the workstation's profile. */
JsonObject *rv_workstation_get_auditor (const RvStep *step, GError **error);

G_END_DECLS
