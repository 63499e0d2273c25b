/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/rv-command.h"
#include "cli/rv-output.h"
#include "cli/rv-usage.h"
#include "store/rv-app-settings.h"
#include "store/rv-sandbox.h"
#include "store/rv-translations.h"

#define EXIT_USAGE 2

typedef enum
{
  PROJECT = 1 << 0,
  UNLOCKED = 1 << 1, /* it configures, which an administrator can forbid */
} Needs;

/* The usage also says what a command takes: a flag or an operand in brackets may be left out. */
typedef struct
{
  const char *name;
  const char *operands;
  const char *flags;
  const char *summary;
  RvCommandFunc *run;
  Needs needs;
} Command;

#define MODEL_FLAGS                                                                                \
  "[--api API] [--key-env VAR] [--input-price N] [--output-price N] [--max-runs N] [--style tools|guided]"

/* clang-format off */
#define LESSON_FLAGS "[--applies-to TEXT] [--outcome TEXT] [--recommended-change TEXT] [--step ID]"

static const Command commands[] = {
  { "init", "", "[--template invoice|orders]",
    N_ ("Make the folder a project from a template"), rv_command_init },
  { "demo", "", "",
    N_ ("Run the demo and print each outcome"), rv_command_demo },
  { "model add", "NAME", "--url URL --model ID " MODEL_FLAGS,
    N_ ("Register a model for this workstation"), rv_command_model_add, UNLOCKED },
  { "model local", "", "[--download NAME] [--file GGUF] [--model ID]",
    N_ ("Set up and test a model on this computer"), rv_command_model_local, UNLOCKED },
  { "model available", "", "",
    N_ ("List the models that run here or can be downloaded"), rv_command_model_available },
  { "model download", "NAME", "",
    N_ ("Only download a model, and print its path"), rv_command_model_download, UNLOCKED },
  { "model set", "NAME", "[--url URL] [--model ID] " MODEL_FLAGS,
    N_ ("Change a model"), rv_command_model_set, UNLOCKED },
  { "model enable", "NAME", "",
    N_ ("Let a model be used"), rv_command_model_enable, UNLOCKED },
  { "model disable", "NAME", "",
    N_ ("Keep a model from being used"), rv_command_model_disable, UNLOCKED },
  { "model default", "NAME", "",
    N_ ("Make a model the default"), rv_command_model_default, UNLOCKED },
  { "model list", "", "",
    N_ ("List the models"), rv_command_model_list },
  { "model test", "NAME", "",
    N_ ("Find out and store what a model can do"), rv_command_model_test },
  { "model remove", "NAME", "",
    N_ ("Forget a model"), rv_command_model_remove, UNLOCKED },
  { "catalog import", "NAME FILE", "",
    N_ ("Make a CSV file a catalog, or replace one"), rv_command_catalog_import, PROJECT | UNLOCKED },
  { "catalog list", "", "",
    N_ ("List the catalogs"), rv_command_catalog_list, PROJECT },
  { "catalog show", "NAME", "[--offset N] [--limit N]",
    N_ ("Print rows of a catalog"), rv_command_catalog_show, PROJECT },
  { "catalog search", "NAME QUERY", "[--column COLUMN] [--limit N]",
    N_ ("Print the rows most like a text"), rv_command_catalog_search, PROJECT },
  { "catalog look-up", "NAME COLUMN VALUE", "",
    N_ ("Print the rows that have a value"), rv_command_catalog_look_up, PROJECT },
  { "catalog remove", "NAME", "",
    N_ ("Delete a catalog"), rv_command_catalog_remove, PROJECT | UNLOCKED },
  { "config get", "[KEY]", "",
    N_ ("Print the draft, or one setting"), rv_command_config_get, PROJECT },
  { "config set", "KEY JSON", "",
    N_ ("Change a setting of the draft"), rv_command_config_set, PROJECT | UNLOCKED },
  { "config publish", "", "",
    N_ ("Make the draft current"), rv_command_config_publish, PROJECT | UNLOCKED },
  { "workstation get", "[KEY]", "",
    N_ ("Print this computer’s settings, or one of them"), rv_command_workstation_get },
  { "workstation set", "KEY JSON", "",
    N_ ("Change a setting of this computer"), rv_command_workstation_set, UNLOCKED },
  { "import", "PATH...", "[--extraction FILE] [--together] [--skip-known] [--split PAGES] "
    "[--password-file FILE]",
    N_ ("Import PDFs, images and folders, with their extraction files"), rv_command_import, PROJECT },
  { "split", "ID PAGES", "[--together]",
    N_ ("Split a transaction’s document, as in 1-2,3,4- or “each”"), rv_command_split, PROJECT },
  { "watch folder", "DIR", "[--wait SECONDS]",
    N_ ("Have the app and “run --watch” import what arrives in a folder"), rv_command_watch_folder,
    PROJECT | UNLOCKED },
  { "watch off", "", "",
    N_ ("Watch no folder"), rv_command_watch_off, PROJECT | UNLOCKED },
  { "watch status", "", "",
    N_ ("Print the watched folder, and its files that need attention"), rv_command_watch_status, PROJECT },
  { "run", "", "[--watch]",
    N_ ("Work until everything is finished, paused or waiting"), rv_command_run, PROJECT },
  { "list", "", "[--state STATE] [--step ID] [--search WORDS] [--sort ORDER] [--not-passed]",
    N_ ("List the transactions"), rv_command_list, PROJECT },
  { "show", "ID", "",
    N_ ("Print a transaction with its issues and record"), rv_command_show, PROJECT },
  { "set", "ID FIELD VALUE", "[--document N] [--reason TEXT]",
    N_ ("Correct a value"), rv_command_set, PROJECT },
  { "confirm", "ID FIELD", "[--document N] [--reason TEXT]",
    N_ ("Confirm a value"), rv_command_confirm, PROJECT },
  { "clear", "ID FIELD", "[--document N] [--reason TEXT]",
    N_ ("Empty a field"), rv_command_clear, PROJECT },
  { "settle", "ID ISSUE", "--reason TEXT",
    N_ ("Settle an issue with a reason"), rv_command_settle, PROJECT },
  { "comment", "ID TEXT", "",
    N_ ("Add a comment"), rv_command_comment, PROJECT },
  { "decide", "ID ACTION", "[--comment TEXT]",
    N_ ("Accept, reject or send on, as a person"), rv_command_decide, PROJECT },
  { "hold", "ID NOTE", "",
    N_ ("Set apart what waits for a person"), rv_command_hold, PROJECT },
  { "release", "ID", "",
    N_ ("End a hold"), rv_command_release, PROJECT },
  { "take-over", "ID", "",
    N_ ("Review by hand what has failed or is with an agent"), rv_command_take_over, PROJECT },
  { "rerun", "ID", "--from STEP",
    N_ ("Go back to a step, for the next run"), rv_command_rerun, PROJECT },
  { "delete", "ID...", "",
    N_ ("Delete transactions and their files for good"), rv_command_delete, PROJECT },
  { "backup", "FILE", "",
    N_ ("Save the whole project as one file"), rv_command_backup, PROJECT },
  { "restore", "FILE", "",
    N_ ("Make a new or empty folder the project in a backup"), rv_command_restore },
  { "lessons list", "", "[--step ID] [--deleted]",
    N_ ("List the lessons, or the deleted ones"), rv_command_lessons_list, PROJECT },
  { "lessons show", "NAME", "[--step ID]",
    N_ ("Print a lesson"), rv_command_lessons_show, PROJECT },
  { "lessons add", "NAME", "--topic TEXT --line TEXT --text TEXT " LESSON_FLAGS,
    N_ ("Add a lesson"), rv_command_lessons_add, PROJECT | UNLOCKED },
  { "lessons edit", "NAME", "[--topic TEXT] [--line TEXT] [--text TEXT] " LESSON_FLAGS,
    N_ ("Change a lesson"), rv_command_lessons_edit, PROJECT | UNLOCKED },
  { "lessons overview", "", "[--text TEXT] [--step ID]",
    N_ ("Print or write the overview"), rv_command_lessons_overview, PROJECT },
  { "lessons pin", "NAME", "[--step ID]",
    N_ ("Keep the agent from changing a lesson"), rv_command_lessons_pin, PROJECT | UNLOCKED },
  { "lessons unpin", "NAME", "[--step ID]",
    N_ ("Undo pinning"), rv_command_lessons_unpin, PROJECT | UNLOCKED },
  { "lessons delete", "NAME", "[--step ID]",
    N_ ("Delete a lesson"), rv_command_lessons_delete, PROJECT | UNLOCKED },
  { "lessons restore", "NAME", "[--step ID]",
    N_ ("Bring back a deleted lesson"), rv_command_lessons_restore, PROJECT | UNLOCKED },
  { "lessons restore-previous", "[NAME]", "[--step ID]",
    N_ ("Go back to the previous version of a lesson, or of the overview"),
    rv_command_lessons_restore_previous, PROJECT | UNLOCKED },
  { "memory list", "", "",
    N_ ("List where each vendor’s fields are known to be"), rv_command_memory_list, PROJECT },
  { "memory forget", "ID", "",
    N_ ("Delete an entry of Memory"), rv_command_memory_forget, PROJECT },
  { "ask", "QUESTION", "[--apply]",
    N_ ("Ask the Assistant, and apply its proposals to the draft"), rv_command_ask, PROJECT | UNLOCKED },
  { "try", "PATH...", "[--extraction FILE] [--together] [--split PAGES] [--password-file FILE]",
    N_ ("Run documents through the draft, each alone, in the Playground"), rv_command_try, PROJECT },
  { "eval", "DIR", "[--plant] [--extract] [--sample N] [--seed N] [--passes N] [--published] "
    "[--runner rules|page_check|built_in] [--model NAME] [--auditor off|report_only|fix_and_block]",
    N_ ("Score the draft on documents with known values"), rv_command_eval, PROJECT },
  { "evaluations list", "", "",
    N_ ("List the evaluations"), rv_command_evaluations_list, PROJECT },
  { "evaluations show", "ID...", "",
    N_ ("Print an evaluation, or several side by side"), rv_command_evaluations_show, PROJECT },
  { "evaluations remove", "ID", "",
    N_ ("Delete an evaluation"), rv_command_evaluations_remove, PROJECT },
  { "evaluations collect", "DIR", "",
    N_ ("Save what people reviewed as an evaluation set"), rv_command_evaluations_collect, PROJECT },
  { "evaluations demo", "DIR", "",
    N_ ("Save the demo’s documents as an evaluation set"), rv_command_evaluations_demo },
  { "export", "", "[--format json|jsonl|csv] [--output FILE] [--rows documents|line_items] "
    "[--separator comma|semicolon|tab] [--decimal-mark dot|comma]",
    N_ ("Write the exported transactions"), rv_command_export, PROJECT },
  { "deliveries list", "", "[--all]",
    N_ ("List what has yet to reach a folder or a webhook"), rv_command_deliveries_list, PROJECT },
  { "deliveries retry", "[ID]", "",
    N_ ("Try a delivery again now, or all of them"), rv_command_deliveries_retry, PROJECT },
  { "deliveries withdraw", "ID", "",
    N_ ("Give up a delivery"), rv_command_deliveries_withdraw, PROJECT },
  { "report", "", "[--from DATE] [--to DATE] [--step ID] [--format csv|json] [--output FILE]",
    N_ ("Print what agents and people settled, and what models used"), rv_command_report, PROJECT },
  { "key create", "NAME", "",
    N_ ("Make an integration key for an outside agent, and print it"), rv_command_key_create, PROJECT | UNLOCKED },
  { "key list", "", "",
    N_ ("List the integration keys, with their last use"), rv_command_key_list, PROJECT },
  { "key revoke", "NAME", "",
    N_ ("End an integration key and its claims"), rv_command_key_revoke, PROJECT | UNLOCKED },
  { "mcp", "", "",
    N_ ("Speak MCP on standard input and output, with the key in REVIEWER_KEY"), rv_command_mcp, PROJECT },
  { "serve", "", "[--port N]",
    N_ ("Serve MCP and the review API on this computer, and run the workflow"), rv_command_serve, PROJECT },
  { "client-config", "", "[--port N]",
    N_ ("Print the configuration of an MCP client; with a port, for HTTP"), rv_command_client_config, PROJECT },
  { "openapi", "", "",
    N_ ("Print the description of the review API"), rv_command_openapi },
};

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
  { "passes", FLAG_TEXT, offsetof (RvInvocation, passes) },
  { "extract", FLAG_SWITCH, offsetof (RvInvocation, extract) },
  { "password-file", FLAG_PATH, offsetof (RvInvocation, password_file) },
  { "plant", FLAG_SWITCH, offsetof (RvInvocation, plant) },
  { "port", FLAG_TEXT, offsetof (RvInvocation, port) },
  { "published", FLAG_SWITCH, offsetof (RvInvocation, published) },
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
write_usage (const Command *command)
{
  return g_strchomp (g_strdup_printf ("%s%s%s %s", command->name,
                                      *command->operands != '\0' ? " " : "", command->operands,
                                      command->flags));
}

static char *
list_commands (void)
{
  GString *text = g_string_new (_ ("Commands:"));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *usage = write_usage (&commands[i]);

      g_string_append_printf (text, "\n  %s\n      %s", usage, _ (commands[i].summary));
    }
  return g_string_free (text, FALSE);
}

/* Leaves the command and its operands in @args. They may start with a dash, as amounts do. */
static gboolean
parse_flags (RvInvocation *invocation, char ***args, gboolean *version, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("COMMAND…"));
  g_autofree char *description = list_commands ();
  GOptionEntry entries[G_N_ELEMENTS (flags) + 4] = {
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &invocation->project_dir,
      N_ ("Use the project in this folder"), N_ ("DIR") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, N_ ("Print JSON") },
    { "version", 0, 0, G_OPTION_ARG_NONE, version, N_ ("Print the version") },
  };

  /* As file names, texts are left as they were typed, which is UTF-8 even in the C locale. */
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

static const Command *
find_command (char ***words)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_auto (GStrv) name = g_strsplit (commands[i].name, " ", 2);

      if (g_strcmp0 ((*words)[0], name[0]) == 0 &&
          (name[1] == NULL || g_strcmp0 ((*words)[1], name[1]) == 0))
        {
          *words += g_strv_length (name);
          return &commands[i];
        }
    }
  return NULL;
}

/* One flag's name may be the start of another's. */
static const char *
find_flag (const Command *command, const char *name)
{
  const char *found = strstr (command->flags, name);

  while (found != NULL && strchr (" ]", found[strlen (name)]) == NULL)
    found = strstr (found + 1, name);
  return found;
}

static gboolean
check_flags (const Command *command, RvInvocation *invocation, GError **error)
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
take_operands (const Command *command, char **words, RvInvocation *invocation, GError **error)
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
check_paths (const Command *command, RvInvocation *invocation, GError **error)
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

static void
complete (char **words)
{
  RvUsage usages[G_N_ELEMENTS (commands)];

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    usages[i] =
        (RvUsage){ commands[i].name, commands[i].operands, commands[i].flags, commands[i].summary };
  rv_usage_complete (usages, G_N_ELEMENTS (usages), words);
}

/* The default project is made when it is first needed. A folder that was named must be one. */
static gboolean
open_project (RvInvocation *invocation, GError **error)
{
  g_autofree char *fallback = rv_project_get_default_dir ();

  invocation->project = invocation->project_dir != NULL
                            ? rv_project_open (invocation->project_dir, RV_PROJECT_EXISTING, error)
                            : rv_project_open (fallback, RV_PROJECT_CREATE, error);
  return invocation->project != NULL;
}

static gboolean
run (RvInvocation *invocation, char ***args, const Command **command, GError **error)
{
  gboolean version = FALSE;
  char **words;

  /* For the scripts in data/completion. What follows is a command line that is not finished. */
  if (g_strcmp0 ((*args)[1], "--complete") == 0)
    {
      complete (*args + 2);
      return TRUE;
    }

  if (!parse_flags (invocation, args, &version, error))
    return FALSE;
  if (version)
    {
      rv_output_line ("reviewer-cli %s", PACKAGE_VERSION);
      return TRUE;
    }

  words = *args + 1;
  if (*words == NULL)
    return fail_usage (error, _ ("A command is needed."));
  *command = find_command (&words);
  if (*command == NULL)
    return fail_usage (error, _ ("“%s” is not a command, or not a whole one."), *words);

  return check_flags (*command, invocation, error) &&
         take_operands (*command, words, invocation, error) &&
         check_paths (*command, invocation, error) &&
         (!((*command)->needs & UNLOCKED) || rv_configuring_check (error)) &&
         (!((*command)->needs & PROJECT) || open_project (invocation, error)) &&
         (*command)->run (invocation, error);
}

static void
invocation_clear (RvInvocation *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    if (flags[i].kind != FLAG_SWITCH)
      g_free (G_STRUCT_MEMBER (char *, self, flags[i].offset));
  g_clear_pointer (&self->project, rv_project_close);
  g_strfreev (self->operands);
  g_free (self->project_dir);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvInvocation, invocation_clear)

int
main (int argc, char **argv)
{
  g_auto (GStrv) args = g_strdupv (argv);
  g_auto (RvInvocation) invocation = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree char *usage = NULL;
  g_autofree char *hint = NULL;
  const Command *command = NULL;

  rv_translations_init ();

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

  usage = command != NULL ? write_usage (command) : g_strdup ("--help");
  hint = g_strdup_printf (_ ("Usage: reviewer-cli %s"), usage);
  rv_output_error (hint);
  return EXIT_USAGE;
}
