/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-program.h"

#include "support/rv-fixture.h"

#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

GSubprocess *
rv_program_spawn (const char *arguments, GSpawnChildSetupFunc setup)
{
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, "..", "src", "reviewer-cli", NULL);
  g_autofree char *program = g_canonicalize_filename (path, NULL);
  g_autofree char *quoted = g_shell_quote (program);
  g_autofree char *line = g_strconcat (quoted, " ", arguments, NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_auto (GStrv) argv = NULL;

  rv_test_keep_folder_names ();
  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_subprocess_launcher_set_cwd (launcher, g_get_home_dir ());
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "DBUS_SESSION_BUS_ADDRESS");
  g_subprocess_launcher_set_child_setup (launcher, setup, NULL, NULL);

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
}

int
rv_program_run (const char *arguments, char **out, char **err)
{
  g_autoptr (GSubprocess) process = rv_program_spawn (arguments, NULL);

  g_clear_pointer (out, g_free);
  g_clear_pointer (err, g_free);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, out, err, NULL));
  g_test_message ("%s: %s", arguments, *err);
  return g_subprocess_get_exit_status (process);
}

void
rv_program_write_file (const char *name, const char *suffix, const char *data, gssize length)
{
  g_autofree char *path = g_strconcat (g_get_home_dir (), "/", name, suffix, NULL);

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_assert_true (g_file_set_contents (path, data, length, NULL));
}

void
rv_program_write_sample (const char *name, const char *page_edits, const char *extraction_edits)
{
  g_autofree char *lines = rv_sample_write_lines (page_edits);
  g_autofree char *extraction = rv_sample_write_extraction (extraction_edits);
  g_autofree char *json = rv_test_requote (extraction);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  rv_program_write_file (name, ".pdf", g_bytes_get_data (pdf, NULL),
                         (gssize) g_bytes_get_size (pdf));
  rv_program_write_file (name, ".json", json, -1);
}
