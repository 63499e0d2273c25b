/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-translations.h"
#include "ui/rv-application.h"

#include <glib/gi18n.h>

int
main (int argc, char **argv)
{
  g_autoptr (RvApplication) application = NULL;

  rv_translations_init ();
  g_set_application_name (_ ("Reviewer"));

  application = rv_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
