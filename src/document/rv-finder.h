/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* Looks for texts, such as names and invoice numbers, in a layout. */
typedef struct _RvFinder RvFinder;

RvFinder *rv_finder_new (const RvLayout *layout, RvSpans *spans, RvFold fold);
void rv_finder_free (RvFinder *self);
GPtrArray *rv_finder_find (RvFinder *self, const char *text);
GPtrArray *rv_finder_find_slipped (RvFinder *self, const char *text);
GPtrArray *rv_finder_find_respellings (RvFinder *self, const char *text);

G_END_DECLS
