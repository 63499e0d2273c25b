/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The content of the dialog that sets up a local model. */
#define RV_TYPE_LOCAL_SETUP (rv_local_setup_get_type ())
G_DECLARE_FINAL_TYPE (RvLocalSetup, rv_local_setup, RV, LOCAL_SETUP, AdwBin)

/* Opens a dialog that sets up a model on this computer. Closing it stops the work. */
void rv_local_setup_present (GtkWidget *parent, RvModelStore *store);

G_END_DECLS
