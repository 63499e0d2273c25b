/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-second-review-result.h"

#include "core/rv-json.h"

static const char *const verdict_names[] = { "", "approve", "send_back", NULL };

RvRoundVerdict
rv_round_verdict_read (JsonObject *object)
{
  return rv_json_choice (object, "verdict", verdict_names);
}

RvQuote *
rv_quote_new (const char *words, int document, RvPlace place)
{
  RvQuote *self = g_new (RvQuote, 1);

  *self = (RvQuote){ g_strdup (words), document, place };
  return self;
}

static void
quote_free (gpointer data)
{
  g_free (((RvQuote *) data)->words);
  g_free (data);
}

GPtrArray *
rv_quotes_new (void)
{
  return g_ptr_array_new_with_free_func (quote_free);
}

RvReviewRound *
rv_review_round_new (void)
{
  RvReviewRound *self = g_new0 (RvReviewRound, 1);

  self->evidence = rv_quotes_new ();
  return self;
}

void
rv_review_round_free (RvReviewRound *self)
{
  g_free (self->comment);
  g_free (self->reason);
  g_ptr_array_unref (self->evidence);
  g_free (self->problem);
  g_clear_pointer (&self->run, json_object_unref);
  g_free (self);
}

RvReviewRound *
rv_review_round_from_json (JsonObject *object)
{
  JsonArray *evidence = rv_json_array (object, "evidence");
  JsonObject *run = rv_json_object (object, "run");
  RvReviewRound *self = rv_review_round_new ();

  self->comment = g_strdup (rv_json_string (object, "comment"));
  self->verdict = rv_round_verdict_read (object);
  self->reason = g_strdup (rv_json_string (object, "reason"));
  self->problem = g_strdup (rv_json_string (object, "problem"));
  self->run = run != NULL ? json_object_ref (run) : NULL;

  for (guint i = 0; i < rv_json_length (evidence); i++)
    {
      JsonObject *quote = rv_json_object_at (evidence, i);

      g_ptr_array_add (self->evidence, rv_quote_new (rv_json_string (quote, "quote"),
                                                     (int) rv_json_int (quote, "document", 1),
                                                     rv_place_read (quote)));
    }
  return self;
}

static void
write_evidence (GPtrArray *evidence, JsonArray *array)
{
  for (guint i = 0; i < evidence->len; i++)
    {
      const RvQuote *quote = evidence->pdata[i];
      JsonObject *object = rv_json_append_object (array);

      json_object_set_string_member (object, "quote", quote->words);
      json_object_set_int_member (object, "document", quote->document);
      rv_place_write (quote->place, object);
    }
}

JsonObject *
rv_review_round_to_json (const RvReviewRound *self)
{
  JsonObject *object;

  g_return_val_if_fail (self != NULL, NULL);

  object = json_object_new ();
  if (self->verdict != RV_ROUND_VERDICT_NONE)
    {
      json_object_set_string_member (object, "verdict", verdict_names[self->verdict]);
      json_object_set_string_member (object, "reason", self->reason);
      write_evidence (self->evidence, rv_json_add_array (object, "evidence"));
    }
  rv_json_put_string (object, "problem", self->problem);
  if (self->run != NULL)
    json_object_set_object_member (object, "run", json_object_ref (self->run));
  rv_json_put_string (object, "comment", self->comment);
  return object;
}

RvSecondReview *
rv_second_review_new (const char *title)
{
  RvSecondReview *self = g_new0 (RvSecondReview, 1);

  self->status = RV_REVIEW_STATUS_UNDER_REVIEW;
  self->title = g_strdup (title);
  self->rounds = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_review_round_free);
  return self;
}

void
rv_second_review_free (RvSecondReview *self)
{
  g_free (self->title);
  g_ptr_array_unref (self->rounds);
  g_free (self);
}

RvSecondReview *
rv_second_review_from_json (JsonObject *object)
{
  JsonArray *rounds = rv_json_array (object, "rounds");
  RvSecondReview *self = rv_second_review_new (rv_json_string (object, "title"));

  self->status = rv_review_status_from_string (rv_json_string (object, "status"));
  self->attempt = (int) rv_json_int (object, "attempt", 0);
  for (guint i = 0; i < rv_json_length (rounds); i++)
    g_ptr_array_add (self->rounds, rv_review_round_from_json (rv_json_object_at (rounds, i)));
  return self;
}

JsonObject *
rv_second_review_to_json (const RvSecondReview *self)
{
  JsonObject *object;
  JsonArray *rounds;

  g_return_val_if_fail (self != NULL, NULL);

  object = json_object_new ();
  json_object_set_string_member (object, "title", self->title);
  rounds = rv_json_add_array (object, "rounds");
  for (guint i = 0; i < self->rounds->len; i++)
    json_array_add_object_element (rounds, rv_review_round_to_json (self->rounds->pdata[i]));
  rv_json_put_string (object, "status", rv_review_status_to_string (self->status));
  if (self->attempt != 0)
    json_object_set_int_member (object, "attempt", self->attempt);
  return object;
}
