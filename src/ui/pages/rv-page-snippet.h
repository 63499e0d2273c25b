/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-view.h"

G_BEGIN_DECLS

/* A small picture of a place on the pages of an RvPageView: a snippet, or a whole page. It takes
 * the size that is requested for it, and draws nothing for a place whose page is 0. */
#define RV_TYPE_PAGE_SNIPPET (rv_page_snippet_get_type ())
G_DECLARE_FINAL_TYPE (RvPageSnippet, rv_page_snippet, RV, PAGE_SNIPPET, GtkWidget)

GtkWidget *rv_page_snippet_new (RvPageView *view, int width, int height);
void rv_page_snippet_set_place (RvPageSnippet *self, RvPlace place);

G_END_DECLS
