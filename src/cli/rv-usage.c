/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-usage.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"

#define COMMON_FLAGS "--project DIR --json --version --help"

char *
rv_usage_write (const RvCommand *command)
{
  return g_strchomp (g_strdup_printf ("%s%s%s %s", command->name,
                                      *command->operands != '\0' ? " " : "", command->operands,
                                      command->flags));
}

static GStrv
split_words (const char *text)
{
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "[", "", 0);
  g_string_replace (plain, "]", "", 0);
  return g_strsplit (g_strstrip (plain->str), " ", -1);
}

static const char *
find_path_kind (const char *placeholder)
{
  if (g_str_has_prefix (placeholder, "DIR"))
    return "folders";
  return g_regex_match_simple ("^(FILE|GGUF|PATH)\\b", placeholder, 0, 0) ? "files" : NULL;
}

static char *
get_operand (const char *operands, guint index)
{
  g_auto (GStrv) names = split_words (operands);
  guint count = g_strv_length (names);

  if (g_str_has_suffix (operands, "..."))
    index = MIN (index, count - 1);
  return g_strdup (index < count ? names[index] : "");
}

gboolean
rv_usage_takes_path (const char *operands, guint index)
{
  g_autofree char *placeholder = get_operand (operands, index);

  return find_path_kind (placeholder) != NULL;
}

/* Returns the placeholder for the value of @flag, or NULL if @flag takes no value or is unknown. */
static const char *
find_value (GStrv flags, const char *flag)
{
  for (; *flag == '-' && *flags != NULL; flags++)
    if (g_str_equal (*flags, flag))
      return flags[1] != NULL && *flags[1] != '-' ? flags[1] : NULL;
  return NULL;
}

static void
offer (const char *word, const char *meaning, const char *typed)
{
  /* rv_output_line() would not let the tab through. */
  if (g_str_has_prefix (word, typed))
    g_print ("%s%s%s\n", word, meaning != NULL ? "\t" : "", meaning != NULL ? meaning : "");
}

static void
offer_value (const char *placeholder, const char *typed)
{
  const char *kind = find_path_kind (placeholder);
  g_auto (GStrv) choices = g_strsplit (placeholder, "|", -1);

  rv_output_line ("%s", kind != NULL ? kind : "words");
  for (char **choice = choices; g_ascii_islower (*placeholder) && *choice != NULL; choice++)
    offer (*choice, NULL, typed);
}

static void
offer_flags (GStrv flags, char **words, const char *typed)
{
  rv_output_line ("words");
  for (; *flags != NULL; flags++)
    if (**flags == '-' &&
        (g_str_equal (*flags, typed) || !g_strv_contains ((const char *const *) words, *flags)))
      offer (*flags, NULL, typed);
}

/* @start is the first word of a command and a space, or empty. */
static void
offer_commands (const char *start, const char *typed)
{
  g_autoptr (GHashTable) offered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  rv_output_line ("words");
  for (const RvCommand *command = rv_commands; command->name != NULL; command++)
    if (g_str_has_prefix (command->name, start))
      {
        const char *rest = command->name + strlen (start);
        char *word = g_strndup (rest, strcspn (rest, " "));

        if (g_hash_table_add (offered, word))
          offer (word, g_str_equal (word, rest) ? _ (command->summary) : NULL, typed);
      }
}

static GStrv
list_flags (const RvCommand *command)
{
  g_autofree char *text =
      g_strjoin (" ", command != NULL ? command->flags : "", COMMON_FLAGS, NULL);

  return split_words (text);
}

static const RvCommand *
find_command (const char *name)
{
  for (const RvCommand *command = rv_commands; command->name != NULL; command++)
    if (g_str_equal (command->name, name))
      return command;
  return NULL;
}

void
rv_usage_complete (char **words)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_auto (GStrv) flags = list_flags (NULL);
  g_autofree char *operand = NULL;
  const RvCommand *command = NULL;
  const char *awaited = NULL;
  const char *typed = "";
  guint n_operands = 0;

  for (char **word = words; *word != NULL; word++)
    if (word[1] == NULL)
      typed = *word;
    else if (awaited != NULL)
      awaited = NULL;
    else if (g_str_has_prefix (*word, "--"))
      awaited = find_value (flags, *word);
    else if (command != NULL)
      n_operands++;
    else
      {
        command = find_command (g_string_append (name, *word)->str);
        g_string_append_c (name, ' ');
        g_strfreev (flags);
        flags = list_flags (command);
      }

  operand = command != NULL ? get_operand (command->operands, n_operands) : NULL;
  if (awaited != NULL)
    offer_value (awaited, typed);
  else if (*typed == '-' || g_strcmp0 (operand, "") == 0)
    offer_flags (flags, words, typed);
  else if (operand != NULL)
    offer_value (operand, typed);
  else
    offer_commands (name->str, typed);
}
