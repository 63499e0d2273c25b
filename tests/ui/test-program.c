/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "store/rv-transactions.h"
#include "support/rv-fixture.h"

/* The built program, with no session bus, driven by real key presses. */

#define DEMO SOURCE_DIR "/data/demo/"

#define wait_for_record(path, text)                                                                \
  wait_until (g_strcmp0 (rv_fixture_get (project, 1, path), text) == 0)

static void
xdotool (const char *arguments)
{
  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_command_line_sync (command, &output, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* Keys that come before the window is ready do nothing, so they are pressed until they work. */
static void
press_until (const char *arguments, RvFixture *project, const char *path, const char *text)
{
  for (int i = 0; i < 300 && g_strcmp0 (rv_fixture_get (project, 1, path), text) != 0; i++)
    {
      xdotool (arguments);
      g_usleep (G_USEC_PER_SEC / 5);
    }
  g_assert_cmpstr (rv_fixture_get (project, 1, path), ==, text);
}

static void
test_keyboard (void)
{
  g_autoptr (RvFixture) project = rv_fixture_new ();
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GSubprocess) program = NULL;
  g_autofree char *focus = NULL;

  rv_fixture_set (project, "steps.agent.enabled", "false");
  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_subprocess_launcher_setenv (launcher, "GSETTINGS_BACKEND", "memory", TRUE);
  g_subprocess_launcher_setenv (launcher, "GTK_A11Y", "none", TRUE);
  g_subprocess_launcher_setenv (launcher, "G_DEBUG", "fatal-criticals", TRUE);

  /* It lacks support/rv-leaks.c. The other tests look for leaks in the same code. */
  g_subprocess_launcher_setenv (launcher, "LSAN_OPTIONS", "detect_leaks=0", TRUE);
  program = g_subprocess_launcher_spawn (launcher, NULL, BUILD_DIR "/src/reviewer", "--project",
                                         rv_project_get_dir (project->project),
                                         DEMO "03-brumeval.pdf", NULL);
  g_assert_nonnull (program);

  focus = g_strdup_printf ("search --sync --all --onlyvisible --pid %s --name Reviewer windowfocus",
                           g_subprocess_get_identifier (program));
  xdotool (focus);
  wait_until (rv_transactions_get_revision (project->project, 1) > 0);

  press_until ("key alt+1", project, "documents.0.fields.total.value", "1882.20");

  /* Past the button for the empty fields lies the grid. */
  xdotool ("key Tab Tab Down Tab 7 Tab");
  wait_for_record ("documents.0.tables.line_items.1.quantity.value", "7");

  xdotool ("key 9 Escape ctrl+Return");
  wait_for_record ("state", "exported");
  g_assert_cmpstr (rv_fixture_get (project, 1, "documents.0.tables.line_items.1.unit_price.value"),
                   ==, "18.50");

  xdotool ("key ctrl+q");
  g_assert_true (g_subprocess_wait_check (program, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = isolate_configuration ();
  int status;

  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/program/fix-edit-accept-by-keyboard", test_keyboard);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
