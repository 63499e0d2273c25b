/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A label that shows how @before became @after: words that went are struck out, and words that came
 * are underlined. Either text may be NULL. */
GtkWidget *rv_word_diff_new (const char *before, const char *after);

/* Tells how to read one. */
GtkWidget *rv_word_diff_legend_new (void);

G_END_DECLS
