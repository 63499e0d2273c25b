/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The words and customs of a country: a list of variants for each key. They come from
 * wording/NAME.json, and from the file that its key "like" names.
 *
 * Most keys are labels and sentences, which are templates of rv_bill_print(). Numbers and addresses
 * are patterns, as in "!### ~". "money" has "~" for the amount. A country with "adds_tax" has a
 * sales tax, which prices never include. */
typedef GHashTable RvWording;

RvWording *rv_wording_load (const char *name);

/* Returns NULL if the key has no variants. */
const char *const *rv_wording_get (RvWording *self, const char *key);

GStrv rv_wording_list_countries (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvWording, g_hash_table_unref)

G_END_DECLS
