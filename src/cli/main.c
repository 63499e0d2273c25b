/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "cli/rv-usage.h"
#include "store/rv-app-settings.h"
#include "store/rv-translations.h"

#define EXIT_USAGE 2

/* The default project is created when it is first needed. A folder that the user named must be a
 * project already. */
static gboolean
open_project (RvInvocation *invocation, RvNeeds needs, GError **error)
{
  g_autofree char *fallback = rv_project_get_default_dir ();
  RvProjectMode mode = needs & RV_NEEDS_EXISTING ? RV_PROJECT_EXISTING : RV_PROJECT_CREATE;

  invocation->project = invocation->project_dir != NULL
                            ? rv_project_open (invocation->project_dir, RV_PROJECT_EXISTING, error)
                            : rv_project_open (fallback, mode, error);
  return invocation->project != NULL;
}

static gboolean
run (RvInvocation *invocation, char ***args, const RvCommand **command, GError **error)
{
  gboolean version = FALSE;

  /* The scripts in data/completion pass this flag, followed by the command line typed so far. */
  if (g_strcmp0 ((*args)[1], "--complete") == 0)
    {
      rv_usage_complete (*args + 2);
      return TRUE;
    }

  if (!rv_arguments_parse_flags (invocation, args, &version, error))
    return FALSE;
  if (version)
    {
      rv_output_line ("reviewer-cli %s", PACKAGE_VERSION);
      return TRUE;
    }

  return rv_arguments_take (invocation, *args + 1, command, error) &&
         (!((*command)->needs & RV_NEEDS_UNLOCKED) || rv_configuring_check (error)) &&
         (!((*command)->needs & RV_NEEDS_PROJECT) ||
          open_project (invocation, (*command)->needs, error)) &&
         (*command)->run (invocation, error);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) args = g_strdupv (argv);
  g_auto (RvInvocation) invocation = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree char *usage = NULL;
  g_autofree char *hint = NULL;
  const RvCommand *command = NULL;

  rv_translations_init ();

  /* Programs read the standard output, so debug messages must not go there. */
  g_log_writer_default_set_use_stderr (TRUE);

  if (run (&invocation, &args, &command, &error))
    {
      if (fflush (stdout) == 0 && !ferror (stdout))
        return EXIT_SUCCESS;
      rv_output_error (_ ("The output could not be written."));
      return EXIT_FAILURE;
    }

  rv_output_error (error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;

  usage = command != NULL ? rv_usage_write (command) : g_strdup ("--help");
  hint = g_strdup_printf (_ ("Usage: reviewer-cli %s"), usage);
  rv_output_error (hint);
  return EXIT_USAGE;
}
