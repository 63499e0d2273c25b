/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/exchange/rv-import-request.h"
#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.split, win.split-file and win.split-and-import. */
void rv_split_actions_install (RvWindow *window);

/* Asks where to split a file whose thumbnails the importer has made. */
void rv_split_actions_ask (RvWindow *window, RvImportRequest *previewed);

G_END_DECLS
