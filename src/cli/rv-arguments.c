/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-arguments.h"

#include <glib/gi18n.h>

#include "cli/rv-usage.h"
#include "store/rv-sandbox.h"

/* clang-format off */
typedef enum { FLAG_SWITCH, FLAG_TEXT, FLAG_PATH } FlagKind;

static const struct
{
  const char *name;
  FlagKind kind;
  gsize offset;
} flags[] = {
  { "all", FLAG_SWITCH, offsetof (RvInvocation, all) },
  { "api", FLAG_TEXT, offsetof (RvInvocation, api) },
  { "applies-to", FLAG_TEXT, offsetof (RvInvocation, applies_to) },
  { "apply", FLAG_SWITCH, offsetof (RvInvocation, apply) },
  { "auditor", FLAG_TEXT, offsetof (RvInvocation, auditor) },
  { "column", FLAG_TEXT, offsetof (RvInvocation, column) },
  { "columns", FLAG_TEXT, offsetof (RvInvocation, columns) },
  { "comment", FLAG_TEXT, offsetof (RvInvocation, comment) },
  { "decimal-mark", FLAG_TEXT, offsetof (RvInvocation, decimal_mark) },
  { "deleted", FLAG_SWITCH, offsetof (RvInvocation, deleted) },
  { "document", FLAG_TEXT, offsetof (RvInvocation, document) },
  { "download", FLAG_TEXT, offsetof (RvInvocation, download) },
  { "extraction", FLAG_PATH, offsetof (RvInvocation, extraction) },
  { "file", FLAG_PATH, offsetof (RvInvocation, file) },
  { "format", FLAG_TEXT, offsetof (RvInvocation, format) },
  { "from", FLAG_TEXT, offsetof (RvInvocation, from) },
  { "input-price", FLAG_TEXT, offsetof (RvInvocation, input_price) },
  { "key-env", FLAG_TEXT, offsetof (RvInvocation, key_env) },
  { "limit", FLAG_TEXT, offsetof (RvInvocation, limit) },
  { "line", FLAG_TEXT, offsetof (RvInvocation, line) },
  { "max-runs", FLAG_TEXT, offsetof (RvInvocation, max_runs) },
  { "model", FLAG_TEXT, offsetof (RvInvocation, model) },
  { "not-passed", FLAG_SWITCH, offsetof (RvInvocation, not_passed) },
  { "offset", FLAG_TEXT, offsetof (RvInvocation, offset) },
  { "outcome", FLAG_TEXT, offsetof (RvInvocation, outcome) },
  { "output", FLAG_PATH, offsetof (RvInvocation, output) },
  { "output-price", FLAG_TEXT, offsetof (RvInvocation, output_price) },
  { "cached-price", FLAG_TEXT, offsetof (RvInvocation, cached_price) },
  { "passes", FLAG_TEXT, offsetof (RvInvocation, passes) },
  { "extract", FLAG_SWITCH, offsetof (RvInvocation, extract) },
  { "password-file", FLAG_PATH, offsetof (RvInvocation, password_file) },
  { "plant", FLAG_SWITCH, offsetof (RvInvocation, plant) },
  { "port", FLAG_TEXT, offsetof (RvInvocation, port) },
  { "published", FLAG_SWITCH, offsetof (RvInvocation, published) },
  { "quiet", FLAG_SWITCH, offsetof (RvInvocation, quiet) },
  { "reason", FLAG_TEXT, offsetof (RvInvocation, reason) },
  { "recommended-change", FLAG_TEXT, offsetof (RvInvocation, recommended_change) },
  { "rows", FLAG_TEXT, offsetof (RvInvocation, rows) },
  { "runner", FLAG_TEXT, offsetof (RvInvocation, runner) },
  { "sample", FLAG_TEXT, offsetof (RvInvocation, sample) },
  { "search", FLAG_TEXT, offsetof (RvInvocation, search) },
  { "seed", FLAG_TEXT, offsetof (RvInvocation, seed) },
  { "separator", FLAG_TEXT, offsetof (RvInvocation, separator) },
  { "skip-known", FLAG_SWITCH, offsetof (RvInvocation, skip_known) },
  { "sort", FLAG_TEXT, offsetof (RvInvocation, sort) },
  { "split", FLAG_TEXT, offsetof (RvInvocation, split) },
  { "state", FLAG_TEXT, offsetof (RvInvocation, state) },
  { "step", FLAG_TEXT, offsetof (RvInvocation, step) },
  { "style", FLAG_TEXT, offsetof (RvInvocation, style) },
  { "template", FLAG_TEXT, offsetof (RvInvocation, template) },
  { "text", FLAG_TEXT, offsetof (RvInvocation, text) },
  { "to", FLAG_TEXT, offsetof (RvInvocation, to) },
  { "together", FLAG_SWITCH, offsetof (RvInvocation, together) },
  { "topic", FLAG_TEXT, offsetof (RvInvocation, topic) },
  { "url", FLAG_TEXT, offsetof (RvInvocation, url) },
  { "wait", FLAG_TEXT, offsetof (RvInvocation, wait) },
  { "watch", FLAG_SWITCH, offsetof (RvInvocation, watch) },
};
/* clang-format on */

#define fail_usage(error, ...)                                                                     \
  (g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, __VA_ARGS__), (gboolean) FALSE)

static char *
list_commands (void)
{
  GString *text = g_string_new (_ ("Commands:"));

  for (const RvCommand *command = rv_commands; command->name != NULL; command++)
    {
      g_autofree char *usage = rv_usage_write (command);

      g_string_append_printf (text, "\n  %s\n      %s", usage, _ (command->summary));
    }
  return g_string_free (text, FALSE);
}

gboolean
rv_arguments_parse_flags (RvInvocation *invocation, char ***args, gboolean *version, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("COMMAND…"));
  g_autofree char *description = list_commands ();
  GOptionEntry entries[G_N_ELEMENTS (flags) + 4] = {
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &invocation->project_dir,
      N_ ("Use the project in this folder"), N_ ("DIR") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, N_ ("Print JSON") },
    { "version", 0, 0, G_OPTION_ARG_NONE, version, N_ ("Print the version") },
  };

  /* Text flags are declared as file names so that GLib does not convert them: what was typed is
   * UTF-8 even in the C locale. */
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    entries[i + 3] =
        (GOptionEntry){ flags[i].name, 0, G_OPTION_FLAG_HIDDEN,
                        flags[i].kind == FLAG_SWITCH ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME,
                        G_STRUCT_MEMBER_P (invocation, flags[i].offset) };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_summary (
      context, _ ("Check data that was extracted from documents against their pages."));
  g_option_context_set_description (context, description);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  return g_option_context_parse_strv (context, args, error);
}

static const RvCommand *
find_command (char ***words)
{
  for (const RvCommand *command = rv_commands; command->name != NULL; command++)
    {
      g_auto (GStrv) name = g_strsplit (command->name, " ", 2);

      if (g_strcmp0 ((*words)[0], name[0]) == 0 &&
          (name[1] == NULL || g_strcmp0 ((*words)[1], name[1]) == 0))
        {
          *words += g_strv_length (name);
          return command;
        }
    }
  return NULL;
}

/* Finds @name as a whole word in the command's usage, since one flag's name may be the start of
 * another's. */
static const char *
find_flag (const RvCommand *command, const char *name)
{
  const char *found = strstr (command->flags, name);

  while (found != NULL && strchr (" ]", found[strlen (name)]) == NULL)
    found = strstr (found + 1, name);
  return found;
}

static gboolean
check_flags (const RvCommand *command, RvInvocation *invocation, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      g_autofree char *name = g_strconcat ("--", flags[i].name, NULL);
      const char *taken = find_flag (command, name);
      const char *text = flags[i].kind != FLAG_SWITCH
                             ? G_STRUCT_MEMBER (char *, invocation, flags[i].offset)
                             : NULL;
      gboolean given = text != NULL || (flags[i].kind == FLAG_SWITCH &&
                                        G_STRUCT_MEMBER (gboolean, invocation, flags[i].offset));

      if (given && taken == NULL)
        return fail_usage (error, _ ("This command does not take %s."), name);
      if (!given && taken != NULL && (taken == command->flags || taken[-1] != '['))
        return fail_usage (error, _ ("This command needs %s."), name);
      if (text != NULL && flags[i].kind == FLAG_TEXT && !g_utf8_validate (text, -1, NULL))
        return fail_usage (error, _ ("The arguments must be UTF-8."));
    }
  return TRUE;
}

static gboolean
take_operands (const RvCommand *command, char **words, RvInvocation *invocation, GError **error)
{
  g_auto (GStrv) names = g_strsplit (command->operands, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean takes_paths = g_str_has_suffix (command->operands, "...");
  gboolean literal = FALSE;
  guint count;

  for (; *words != NULL; words++)
    if (!literal && g_str_equal (*words, "--"))
      literal = TRUE;
    else if (!literal && g_regex_match_simple ("^--?[a-z]", *words, G_REGEX_RAW, 0))
      return fail_usage (error, _ ("This command does not take %s."), *words);
    else if (!takes_paths && !g_utf8_validate (*words, -1, NULL))
      return fail_usage (error, _ ("The arguments must be UTF-8."));
    else
      g_strv_builder_add (builder, *words);

  invocation->operands = g_strv_builder_end (builder);
  count = g_strv_length (invocation->operands);
  if (count < g_strv_length (names) && *names[count] != '[')
    return fail_usage (error, _ ("This command needs %s."), names[count]);
  if (count > g_strv_length (names) && !takes_paths)
    return fail_usage (error, _ ("This command does not take %s."),
                       invocation->operands[count - 1]);
  return TRUE;
}

static gboolean
check_paths (const RvCommand *command, RvInvocation *invocation, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      const char *path =
          flags[i].kind == FLAG_PATH ? G_STRUCT_MEMBER (char *, invocation, flags[i].offset) : NULL;

      if (path != NULL && !rv_sandbox_check_path (path, error))
        return FALSE;
    }

  for (guint i = 0; invocation->operands[i] != NULL; i++)
    if (rv_usage_takes_path (command->operands, i) &&
        !rv_sandbox_check_path (invocation->operands[i], error))
      return FALSE;
  return TRUE;
}

gboolean
rv_arguments_take (RvInvocation *invocation, char **words, const RvCommand **command,
                   GError **error)
{
  if (*words == NULL)
    return fail_usage (error, _ ("A command is needed."));
  *command = find_command (&words);
  if (*command == NULL)
    return fail_usage (error, _ ("“%s” is not a command, or not a whole one."), *words);

  return check_flags (*command, invocation, error) &&
         take_operands (*command, words, invocation, error) &&
         check_paths (*command, invocation, error);
}

void
rv_invocation_clear (RvInvocation *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    if (flags[i].kind != FLAG_SWITCH)
      g_free (G_STRUCT_MEMBER (char *, self, flags[i].offset));
  g_clear_pointer (&self->project, rv_project_close);
  g_strfreev (self->operands);
  g_free (self->project_dir);
}

gboolean
rv_arguments_parse_number (const char *text, gint64 *number, GError **error)
{
  if (g_ascii_string_to_signed (text, 10, 0, G_MAXINT, number, NULL))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("“%s” is not a whole number."),
               text);
  return FALSE;
}

gboolean
rv_arguments_read_number (const char *flag, const char *text, int most, guint64 *number,
                          GError **error)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, 0, most, number, NULL))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s must be a number from 0 to %d."), flag, most);
  return FALSE;
}
