/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"
#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* Adds to @object, which has the catalog's "name", "columns" and "titles", what the form needs.
 * Also "is_vendor_list", and "needs_choice" if the form should open after an import. */
void rv_vendor_list_form_describe (JsonObject *object, const RvCatalog *catalog);

/* Asks which of the catalog's columns hold the vendor's name and IBANs, and makes it the list of
 * vendors. @replaces says that there is another. @done is called on @owner. */
void rv_vendor_list_form_show (GtkWidget *owner, RvProjectTasks *tasks, JsonObject *catalog,
                               gboolean replaces, RvProjectTaskDone done);

G_END_DECLS
