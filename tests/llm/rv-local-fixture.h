/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-json.h"
#include "llm/rv-llm.h"
#include "support/rv-fixture.h"
#include "support/rv-program.h"

G_BEGIN_DECLS

/* The limit only turns a hang into a failure that names the condition. */
#define poll_until(condition)                                                                      \
  for (int polls = 0; !(condition); polls++, g_usleep (10000))                                     \
    if (polls == 6000)                                                                             \
  g_error ("Waited in vain for %s", #condition)

/* @name is "ollama" or "llama-server". Any other stands for none being installed. */
static inline void
install_server (const char *name)
{
  g_autofree char *path = g_strconcat (BUILD_DIR "/tests/llm/fake-", name, NULL);

  g_setenv ("REVIEWER_MODEL_SERVER", path, TRUE);
}

/* The processes of this test's servers, known by the folder that they run in. */
static inline guint
count_servers (void)
{
  g_autoptr (GDir) dir = g_dir_open ("/proc", 0, NULL);
  const char *name;
  guint count = 0;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename ("/proc", name, "cwd", NULL);
      g_autofree char *folder = g_file_read_link (path, NULL);

      count += folder != NULL && g_str_has_prefix (folder, g_get_user_cache_dir ());
    }
  return count;
}

static inline GSubprocess *
spawn_cli (const char *arguments)
{
  g_setenv ("XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  return rv_program_spawn (arguments, NULL);
}

/* Returns its errors, followed by its output. */
static inline char *
run_cli (const char *arguments, int status)
{
  g_autoptr (GSubprocess) process = spawn_cli (arguments);
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &errors, NULL));
  if (!g_subprocess_get_if_exited (process) || g_subprocess_get_exit_status (process) != status)
    g_error ("%s: %s", arguments, errors);
  return g_strconcat (errors, output, NULL);
}

#define assert_cli(arguments, status, part)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *printed = run_cli (arguments, status);                                        \
    rv_assert_contains (printed, part);                                                            \
  }                                                                                                \
  G_STMT_END

/* The reply, which must be a JSON object. @schema is nullable. */
static inline JsonObject *
ask_for_object (RvLlm *llm, const char *question, JsonObject *schema, GError **error)
{
  g_autoptr (JsonArray) messages = json_array_new ();
  g_autoptr (RvReply) reply = NULL;

  rv_messages_add_user (messages, question);
  reply = rv_llm_ask (llm, &(RvRequest){ .messages = messages, .schema = schema }, NULL, error);
  return reply != NULL ? rv_json_parse_object (reply->text, -1, error) : NULL;
}

G_END_DECLS
