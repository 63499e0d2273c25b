/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-account-clauses.h"

#define MIN_PROSE_WORDS 5
#define NEARBY 4 /* times the height of the type */

/* A full stop after a short word is mostly that of an abbreviation. */
#define SENTENCE_END "(?<=\\w{4}|\\d)[.!](?= \\p{Lu}|$)|\\.(?= \\p{Lu}\\p{Ll}{3})|[;|•·]"

static const RvField debited, closed;

static RvLabels *
make_labels (const RvWording *wording)
{
  RvLabels *labels = rv_labels_new ((char *[]){ NULL });

  rv_labels_add (labels, rv_wording_get_words (wording, "accounts.debited"),
                 (RvMeaning){ &debited });
  rv_labels_add (labels, rv_wording_get_words (wording, "accounts.closed"), (RvMeaning){ &closed });
  return labels;
}

static RvAccountUse
read_words (const RvLabels *labels, char *text)
{
  RvPhrase phrase = { .text = text, .length = (int) strlen (text) };
  g_autoptr (RvCaption) caption = rv_labels_read (labels, &phrase, NULL);
  const RvLabel *label = (const RvLabel *) caption->labels->data;

  if (caption->labels->len == 0)
    return RV_ACCOUNT_OPEN;
  return g_array_index (label->meanings, RvMeaning, 0).field == &closed ? RV_ACCOUNT_CLOSED
                                                                        : RV_ACCOUNT_DEBITED;
}

/* Whether the sentence of @line may go on in the next phrase of its block. */
static gboolean
runs_on (const RvPartyPhrase *line)
{
  g_auto (GStrv) words = g_strsplit (line->phrase->text, " ", MIN_PROSE_WORDS);

  return line->holds & RV_HOLDS_KEY ||
         (g_strv_length (words) == MIN_PROSE_WORDS && !g_str_has_suffix (line->phrase->text, "."));
}

/* Of the words between two accounts, those up to the last comma are about the first. */
static void
cut_at_other_accounts (GString *before, GString *after)
{
  g_autoptr (GArray) earlier = rv_scan_ibans (before->str);
  g_autoptr (GArray) later = rv_scan_ibans (after->str);
  const char *comma;

  if (earlier->len > 0)
    {
      g_string_erase (before, 0, g_array_index (earlier, RvMatch, earlier->len - 1).end);
      comma = strrchr (before->str, ',');
      g_string_erase (before, 0, comma != NULL ? comma - before->str : 0);
    }
  if (later->len > 0)
    {
      g_string_truncate (after, g_array_index (later, RvMatch, 0).start);
      comma = strrchr (after->str, ',');
      g_string_truncate (after, comma != NULL ? comma - after->str : 0);
    }
}

/* Returns the words of the sentence around @span, which may start or end a line further. */
static char *
get_clause (const RvPartyBlock *block, const RvSpan *span)
{
  static GRegex *sentence_end;
  const char *text = span->phrase->text;
  g_autoptr (GString) before = g_string_new_len (text, span->match.start);
  g_autoptr (GString) after = g_string_new (text + span->match.end);
  g_auto (GStrv) earlier = NULL;
  g_auto (GStrv) later = NULL;

  for (guint i = 0; block != NULL && i + 1 < block->phrases->len; i++)
    {
      const RvPartyPhrase *line = block->phrases->pdata[i];
      const RvPartyPhrase *next = block->phrases->pdata[i + 1];

      if (next->phrase == span->phrase && runs_on (line) &&
          (line->holds & RV_HOLDS_KEY || !(line->holds & RV_HOLDS_ACCOUNT)))
        g_string_prepend (g_string_prepend_c (before, ' '), line->phrase->text);
      else if (line->phrase == span->phrase && runs_on (line) &&
               g_unichar_islower (g_utf8_get_char (next->phrase->text)))
        g_string_append_printf (after, " %s", next->phrase->text);
    }

  cut_at_other_accounts (before, after);

  /* The account's first and last characters show whether a full stop beside it ends a sentence. */
  g_string_append (before, " X");
  g_string_prepend (after, "0");
  earlier = g_regex_split (rv_text_regex (&sentence_end, SENTENCE_END), before->str, 0);
  later = g_regex_split (sentence_end, after->str, 0);
  return g_strjoin (" ", earlier[g_strv_length (earlier) - 1], later[0], NULL);
}

static RvAccountUse
read_clause (RvEvidence *evidence, const RvLabels *labels, const RvSpan *span)
{
  g_autofree char *clause =
      get_clause (rv_parties_find_block (rv_evidence_get_parties (evidence), span->phrase), span);

  return read_words (labels, clause);
}

static gboolean
has_words_nearby (const RvLayout *layout, const RvLabels *labels, const RvSpan *span)
{
  double reach = NEARBY * rv_box_height (span->phrase->box);

  for (int step = -NEARBY; step <= 1; step++)
    {
      const RvLine *line = rv_layout_next_line (layout, span->phrase->line, step);

      for (guint i = 0; line != NULL && i < line->phrases->len; i++)
        {
          const RvPhrase *phrase = line->phrases->pdata[i];

          if (phrase != span->phrase && span->box.top - phrase->box.bottom < reach &&
              phrase->box.top - span->box.bottom < reach / NEARBY &&
              !(step > 0 && g_unichar_islower (g_utf8_get_char (phrase->text))) &&
              read_words (labels, phrase->text) != RV_ACCOUNT_OPEN)
            return TRUE;
        }
    }
  return FALSE;
}

RvAccountUse
rv_account_clause_read (RvEvidence *evidence, const RvField *field, const RvSpan *span)
{
  g_autoptr (RvLabels) labels = make_labels (rv_evidence_get_wording (evidence));
  RvAccountUse use = read_clause (evidence, labels, span);
  g_autoptr (GPtrArray) accounts = NULL;

  if (use != RV_ACCOUNT_OPEN || !has_words_nearby (rv_evidence_get_layout (evidence), labels, span))
    return use;

  accounts = rv_evidence_list (evidence, field, NULL);
  for (guint i = 0; i < accounts->len; i++)
    if (read_clause (evidence, labels, accounts->pdata[i]) != RV_ACCOUNT_OPEN)
      return RV_ACCOUNT_OPEN;
  return RV_ACCOUNT_DOUBTFUL;
}
