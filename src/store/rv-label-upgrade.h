/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Before format 4, a class had its own copy of the template's labels. This gives each such class in
 * @settings the vocabulary and the roles that it has in @template, and keeps of its lists only what
 * the owner has added or removed.
 *
 * @released has the entries that the template came with, by their key in the packs: under "always"
 * those of every release, and under "at_times" those of some. */
void rv_label_upgrade_adopt_packs (JsonObject *settings, JsonObject *template,
                                   JsonObject *released);

G_END_DECLS
