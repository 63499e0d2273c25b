/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-view.h"
#include "ui/rv-snapshot.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The form with the fields of a document. Empty fields that need no attention are hidden behind a
 * button. */
#define RV_TYPE_FORM (rv_form_get_type ())
G_DECLARE_FINAL_TYPE (RvForm, rv_form, RV, FORM, AdwBin)

/* Sets the view that the snippets are cut from. Call it before the first document is shown. */
void rv_form_set_pages (RvForm *self, RvPageView *pages);

void rv_form_show (RvForm *self, const RvSnapshot *snapshot, RvDocument *document);

/* Brings the field into view, and gives it the focus if @focus. */
void rv_form_go_to (RvForm *self, const RvField *field, gboolean focus);

G_END_DECLS
