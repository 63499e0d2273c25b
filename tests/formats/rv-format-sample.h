/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "support/rv-fixture.h"

static inline void
copy_tree (const char *from, const char *to)
{
  g_autoptr (GDir) dir = g_dir_open (from, 0, NULL);
  g_autofree char *bytes = NULL;
  const char *name;
  gsize length;

  if (dir == NULL)
    {
      g_assert_true (g_file_get_contents (from, &bytes, &length, NULL));
      g_assert_true (g_file_set_contents (to, bytes, (gssize) length, NULL));
      return;
    }

  g_mkdir_with_parents (to, 0700);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *source = g_build_filename (from, name, NULL);
      g_autofree char *target = g_build_filename (to, name, NULL);

      copy_tree (source, target);
    }
}

/* Returns the folder of a copy, which has not been opened yet. */
static inline char *
copy_sample (const char *version)
{
  char *dir = g_build_filename (g_get_user_data_dir (), "sample", NULL);

  copy_tree (g_test_get_filename (G_TEST_DIST, "formats", version, NULL), dir);
  return dir;
}

static inline void
open_sample (RvFixture *fixture, const char *dir)
{
  g_autoptr (GError) error = NULL;

  rv_project_close (fixture->project);
  fixture->project = rv_project_open (dir, RV_PROJECT_EXISTING, &error);
  g_assert_no_error (error);
}
