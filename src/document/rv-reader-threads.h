/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The threads that the whole process has for waiting on page readers, one reader each. So their
 * number bounds the cores and the memory that imports take. */

/* One for each core, as far as the memory allows, or the number in REVIEWER_PAGE_READERS. */
guint rv_reader_threads_count (void);

/* Calls @work once a thread is free, in the order of these calls, but urgent work first. */
void rv_reader_threads_run (void (*work) (gpointer data), gpointer data, gboolean is_urgent);

G_END_DECLS
