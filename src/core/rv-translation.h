/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The app's sentences in one language, whatever the locale is. gettext cannot give that: its
 * language is the whole process's, and needs a locale that may not be installed.
 *
 * Translations never change or go away, so threads share them. */
typedef struct _RvTranslation RvTranslation;

/* @code is like "de". For a language without a translation, the sentences stay in English. */
const RvTranslation *rv_translation_get (const char *code);

/* Whether @text is one of its sentences or titles. */
gboolean rv_translation_has (const RvTranslation *self, const char *text);

/* @context is nullable. */
const char *rv_translation_look_up (const RvTranslation *self, const char *context,
                                    const char *english);
const char *rv_translation_look_up_plural (const RvTranslation *self, const char *singular,
                                           const char *plural, guint64 n);

G_END_DECLS
