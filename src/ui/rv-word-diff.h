/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A label that shows how @before became @after: removed words are struck out, and added words are
 * underlined. Either text may be NULL. */
GtkWidget *rv_word_diff_new (const char *before, const char *after);

/* A legend that explains those marks. */
GtkWidget *rv_word_diff_legend_new (void);

G_END_DECLS
