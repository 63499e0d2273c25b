/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"
#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* The form that makes a catalog the project's list of vendors. */

/* Adds what the form needs to @object, which has the catalog's "name", "columns" and "titles". It
 * also adds "is_vendor_list", and "needs_choice" if the form should open after an import. */
void rv_vendor_list_form_describe (JsonObject *object, const RvCatalog *catalog);

/* Asks which of the catalog's columns contain the vendor's name and IBANs, and makes the catalog
 * the list of vendors. @replaces says that another catalog is that list now. @done is called with
 * @owner. */
void rv_vendor_list_form_show (GtkWidget *owner, RvProjectTasks *tasks, JsonObject *catalog,
                               gboolean replaces, RvProjectTaskDone done);

G_END_DECLS
