/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-second-review-result.h"

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What the record's views are built from. No text is ever taken as markup. */

GtkWidget *rv_piece_column (int spacing);

/* These append to @column, unless the text is blank, and return what they appended or NULL. @style
 * is NULL or style classes with spaces between. Prose can be selected. */
GtkWidget *rv_piece_add_text (GtkWidget *column, const char *text, const char *style);
GtkWidget *rv_piece_add_prose (GtkWidget *column, const char *text, const char *style);

/* Of a long text, only the start until the reader asks for more. */
void rv_piece_add_folded_prose (GtkWidget *column, const char *text, const char *style);

/* Returns the column that hangs beside the icon. */
GtkWidget *rv_piece_add_bullet (GtkWidget *column, const char *icon, const char *style);

/* A title with a time, in ISO 8601, at its end. */
void rv_piece_add_headline (GtkWidget *column, const char *title, const char *style,
                            const char *time);

/* A button that leads to the change's place, if it has one. It reads as the change's sentence, or
 * else shows the old and the new value. */
void rv_piece_add_change (GtkWidget *column, JsonObject *change, gboolean as_sentence);

/* The same for a quote from a page. */
void rv_piece_add_quote (GtkWidget *column, const RvQuote *quote);

/* A name and its value. The names in one group line up. */
void rv_piece_add_fact (GtkWidget *column, GtkSizeGroup *names, const char *name,
                        const char *value);
char *rv_piece_describe_tokens (gint64 input_tokens, gint64 output_tokens);

typedef struct
{
  const char *title;
  const char *icon;
  const char *style;
} RvPieceStatus;

/* A button that tells how a check ended, and opens it. */
void rv_piece_add_status (GtkWidget *column, RvPieceStatus status, const char *caption,
                          const char *action, const char *target);

/* Appends the items of an array, a batch at a time with a button for the next, since a long table
 * can bring thousands. @add returns the index of the first item that it has not dealt with. */
typedef guint (*RvPieceAdder) (GtkWidget *column, GPtrArray *items, guint index);
void rv_piece_add_series (GtkWidget *column, GPtrArray *items, RvPieceAdder add);

void rv_piece_add_run_link (GtkWidget *column, gint64 run);

/* Of anything with a source and an author. NULL for the workflow itself. */
char *rv_piece_name_author (JsonObject *entry);
gboolean rv_piece_is (JsonObject *entry, const char *member, const char *value);

G_END_DECLS
