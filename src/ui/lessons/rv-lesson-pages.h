/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-errands.h"

G_BEGIN_DECLS

/* These replace what @column holds. Their buttons use the actions of RvLessonsView. */

/* Of a lesson or an overview. */
void rv_lesson_page_fill (GtkWidget *column, JsonObject *lesson, RvErrands *errands);
void rv_lesson_page_fill_deleted (GtkWidget *column, JsonArray *lessons);

/* A button that opens a transaction. */
GtkWidget *rv_transaction_link_new (RvErrands *errands, gint64 id);

G_END_DECLS
