/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gio/gio.h>

#include "fuzz/rv-fuzz.h"

typedef struct
{
  const char *name;
  const char *folder;
  gboolean (*run) (GBytes *input);
} Target;

/* A seed that is read in vain would leave the fuzzer nothing to start from, so only one that is
 * named "bad" may be. Cut short anywhere, none may do harm. */
static void
test_seeds_are_read (gconstpointer data)
{
  const Target *target = data;
  const char *folder = g_test_get_filename (G_TEST_DIST, target->folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint count = 0;

  g_assert_nonnull (dir);
  for (; (name = g_dir_read_name (dir)) != NULL; count++)
    {
      g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
      g_autoptr (GBytes) seed = g_file_load_bytes (file, NULL, NULL, NULL);
      gsize size = g_bytes_get_size (seed);

      g_test_message ("%s", name);
      g_assert_true (target->run (seed) || g_str_has_prefix (name, "bad-"));
      for (gsize length = 0; length < size; length += size / 20 + 1)
        {
          g_autoptr (GBytes) start = g_bytes_new (g_bytes_get_data (seed, NULL), length);

          target->run (start);
        }
    }
  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  static const Target targets[] = {
    { "/seeds/of-values-are-read", "fuzz/seeds/values", rv_fuzz_values },
    { "/seeds/of-rules-are-read", "fuzz/seeds/rules", rv_fuzz_rules },
    { "/seeds/of-importers-are-read", "fuzz/seeds/importers", rv_fuzz_importers },
    { "/seeds/of-other-formats-are-read", "extractors/samples", rv_fuzz_importers },
    { "/seeds/of-streams-are-read", "fuzz/seeds/streams", rv_fuzz_streams },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    g_test_add_data_func (targets[i].name, &targets[i], test_seeds_are_read);
  return g_test_run ();
}
