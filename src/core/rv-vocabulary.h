/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A class that names a vocabulary gets its lists of words from the language packs: the labels and
 * cues of each field by its role, and the lists of the class and its tables.
 *
 * In a project's settings, such a list has two forms. Expanded, it is an array of all its entries,
 * which is what the engine reads and `config get` prints. Contracted, it is {"added": […],
 * "removed": […]}, or is left out if both are empty. That form is stored, so that a project gains
 * what the packs gain. */

/* These take lists in either form, and leave alone whatever is malformed. */
void rv_vocabulary_expand (JsonObject *settings);
void rv_vocabulary_contract (JsonObject *settings);

/* The key in the packs of the list @name of the class, table or field at @path, or NULL if the
 * packs do not supply that setting. */
char *rv_vocabulary_find_key (JsonObject *settings, const char *path, const char *name);

G_END_DECLS
