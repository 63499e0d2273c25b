/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/exchange/rv-exchange-bars.h"
#include "ui/exchange/rv-import-request.h"
#include "ui/rv-window.h"
#include "ui/window/rv-ocr-bar.h"

G_BEGIN_DECLS

/* Carries out a window's imports one after another, once its project is open, and reports on each.
 * It adds win.import, win.import-folder, win.import-file, win.stop-import, win.show-known and
 * win.watched-folder. */
RvImporter *rv_importer_new (RvWindow *window, GtkSpinner *spinner, RvExchangeBars *bars,
                             RvOcrBar *ocr_bar);

/* Freeing the importer also stops its imports. */
void rv_importer_free (RvImporter *self);

/* Takes ownership of the members of @request. */
void rv_importer_add (RvImporter *self, RvImportRequest request);
void rv_importer_add_files (RvImporter *self, GFile *const *files, guint n_files);

GtkFileFilter *rv_importer_new_file_filter (gboolean with_extractions);

G_END_DECLS
