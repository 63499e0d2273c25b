/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "support/rv-fixture.h"

G_BEGIN_DECLS

/* A small invoice and its true extraction. Tests vary them by replacing parts, given as pairs of
 * old and new text, all separated by "|". The old text must be there; NULL changes nothing. */

char *rv_sample_write_lines (const char *edits);
char *rv_sample_write_extraction (const char *edits);

gint64 rv_sample_import (RvFixture *fixture, const char *page_edits, const char *extraction_edits);

/* A project in which it is transaction 1, and has gone as far as it can without an agent. */
RvFixture *rv_sample_open (const char *page_edits, const char *extraction_edits);

G_END_DECLS
