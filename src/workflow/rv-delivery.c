/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-delivery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "agent/rv-deadline.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "exchange/rv-export.h"
#include "exchange/rv-webhook.h"
#include "store/rv-leases.h"
#include "store/rv-outbox.h"
#include "store/rv-sandbox.h"
#include "store/rv-trial.h"

/* The pause doubles from a second to an hour, so the attempts span a little more than a day. */
#define MAX_ATTEMPTS 36
#define LONGEST_PAUSE 3600
#define ANSWER_SECONDS 30
#define FLUSH_SECONDS 3

/* How a step's webhook has fared since the work began. */
typedef struct
{
  double patience;            /* how many seconds its failing attempts may still take in all */
  RvDeliveryFailure *absence; /* why it is not tried again in this pass */
} Webhook;

typedef struct
{
  RvProject *project;
  double patience;
  const RvObserver *observer;
  GCancellable *cancellable;
  GHashTable *webhooks; /* by step */
  RvPostingFunc posting;
  gpointer posting_data;
} Sender;

static const char *
find_target (const RvStep *step, const char *kind)
{
  const char *target =
      step != NULL && step->type == RV_STEP_EXPORT
          ? rv_step_get_string (step, g_str_equal (kind, "folder") ? "folder" : "webhook.url")
          : NULL;

  return rv_text_is_blank (target) ? NULL : target;
}

gboolean
rv_delivery_queue (RvProject *project, const RvTransaction *transaction, GError **error)
{
  static const char *const kinds[] = { "folder", "webhook" };
  RvExportStyle style = rv_export_style_read (transaction->step->settings);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const char *target = find_target (transaction->step, kinds[i]);
      g_autofree char *key = NULL;
      g_autofree char *name = NULL;
      g_autofree char *body = NULL;

      if (target == NULL || rv_project_is_trial (project))
        continue;

      /* With the delivery's key in its name, a file differs from those of other projects and of
       * earlier exports of the same transaction. */
      key = g_uuid_string_random ();
      name = g_strdup_printf ("%06" G_GINT64_FORMAT "-%.8s.%s", transaction->id, key,
                              rv_export_format_get_suffix (style.format));
      body = rv_export_write_one (project, transaction, style, error);
      if (body == NULL ||
          !rv_outbox_add (project, transaction,
                          &(RvOutboxItem){ kinds[i], target, key, name,
                                           rv_export_format_get_media_type (style.format), body },
                          error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
set_back (RvDeliveryFailure *failure, int code)
{
  failure->cause =
      code == ENOENT ? g_strdup (_ ("The folder does not exist."))
                     : g_strdup_printf (_ ("The folder cannot be written: %s."), g_strerror (code));
  return FALSE;
}

static gboolean
write_durably (int folder, const char *name, const char *text)
{
  int fd = openat (folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
  gsize left = strlen (text);
  gssize written = 0;
  gboolean is_whole;

  if (fd < 0)
    return FALSE;

  for (; left > 0 && (written = write (fd, text, left)) > 0; left -= written)
    text += written;
  is_whole = left == 0 && fsync (fd) == 0;
  return close (fd) == 0 && is_whole && (fsync (folder) == 0 || errno == EINVAL);
}

/* The file is written under a hidden name, the outbox notes that, and then the file is renamed. If
 * the outbox has that note after a crash and the hidden file is gone, the file was delivered, even
 * if the receiver has removed it since. */
static gboolean
save_in (RvProject *project, JsonObject *delivery, int folder, RvDeliveryFailure *failure,
         GError **error)
{
  gint64 id = rv_json_int (delivery, "id", 0);
  const char *target = rv_json_string (delivery, "target");
  const char *name = rv_json_string (delivery, "file_name");
  g_autofree char *hidden = g_strconcat (".", name, ".part", NULL);
  gboolean was_staged = rv_json_boolean (delivery, "staged", FALSE);
  gboolean is_staged =
      was_staged || write_durably (folder, hidden, rv_json_string (delivery, "body"));

  if (is_staged && !rv_outbox_aim (project, id, target, TRUE, error))
    return FALSE;
  if (is_staged &&
      (renameat (folder, hidden, folder, name) == 0 || (was_staged && errno == ENOENT)))
    {
      (void) fsync (folder);
      return TRUE;
    }

  set_back (failure, errno);
  if (rv_outbox_aim (project, id, target, FALSE, error))
    (void) unlinkat (folder, hidden, 0);
  return FALSE;
}

/* A folder that is missing is not made: it may be on a drive that is not mounted. */
static gboolean
save (RvProject *project, JsonObject *delivery, RvDeliveryFailure *failure, GError **error)
{
  const char *target = rv_json_string (delivery, "target");
  g_autoptr (GError) refusal = NULL;
  gboolean is_saved;
  int folder;

  if (!rv_sandbox_check_path (target, &refusal))
    {
      failure->cause = g_strdup (refusal->message);
      return FALSE;
    }

  folder = g_open (target, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (folder < 0)
    return set_back (failure, errno);

  is_saved = save_in (project, delivery, folder, failure, error);
  g_close (folder, NULL);
  return is_saved;
}

static gboolean
postpone (RvProject *project, JsonObject *delivery, const RvDeliveryFailure *failure,
          GError **error)
{
  gint64 attempts = rv_json_int (delivery, "attempts", 0);
  int pause = MIN (1 << MIN (attempts, 30), LONGEST_PAUSE);

  return rv_outbox_mark_failed (
      project, delivery, failure->cause,
      failure->is_final || attempts + 1 >= MAX_ATTEMPTS ? -1 : MAX (pause, failure->delay), error);
}

static void
failure_free (RvDeliveryFailure *self)
{
  g_free (self->cause);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDeliveryFailure, failure_free)

static void
webhook_free (gpointer data)
{
  Webhook *self = data;

  g_clear_pointer (&self->absence, failure_free);
  g_free (self);
}

static GHashTable *
webhooks_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, webhook_free);
}

/* NULL for a delivery to a folder. */
static Webhook *
get_webhook (const Sender *sender, JsonObject *delivery)
{
  const char *step = rv_json_string (delivery, "step");

  if (g_str_equal (rv_json_string (delivery, "kind"), "folder"))
    return NULL;
  if (!g_hash_table_contains (sender->webhooks, step))
    g_hash_table_insert (sender->webhooks, g_strdup (step),
                         g_memdup2 (&(Webhook){ sender->patience }, sizeof (Webhook)));
  return g_hash_table_lookup (sender->webhooks, step);
}

/* An attempt that is cut short before the receiver has had the usual time to answer leaves @failure
 * empty. */
static gboolean
post (const Sender *sender, Webhook *webhook, const RvStep *step, JsonObject *delivery,
      RvDeliveryFailure *failure)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (RvDeadline) deadline = rv_deadline_new (sender->cancellable, webhook->patience);
  GCancellable *limit = rv_deadline_get_cancellable (deadline);

  if (sender->posting != NULL)
    sender->posting (delivery, sender->posting_data);
  if (rv_webhook_post (rv_json_object (step->settings, "webhook"), delivery, failure, limit))
    return TRUE;

  if (g_cancellable_is_cancelled (sender->cancellable) ||
      (g_cancellable_is_cancelled (limit) && webhook->patience < sender->patience))
    g_clear_pointer (&failure->cause, g_free);
  webhook->patience =
      g_cancellable_is_cancelled (limit) ? 0 : webhook->patience - g_timer_elapsed (timer, NULL);
  return FALSE;
}

/* A delivery goes to the address that its step has now, so correcting an address also helps the
 * deliveries that are waiting. */
static gboolean
attempt (const Sender *sender, JsonObject *delivery, GError **error)
{
  RvProject *project = sender->project;
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);
  const char *step_id = rv_json_string (delivery, "step");
  const RvStep *step = config != NULL ? rv_config_find_step (config, step_id) : NULL;
  gboolean is_staged = rv_json_boolean (delivery, "staged", FALSE);
  const char *target = find_target (step, rv_json_string (delivery, "kind"));
  Webhook *webhook = get_webhook (sender, delivery);
  g_autoptr (RvDeliveryFailure) failure = g_new0 (RvDeliveryFailure, 1);
  g_autoptr (GError) trouble = NULL;

  if (config == NULL)
    return FALSE;
  if (target == NULL && !is_staged)
    return rv_outbox_mark_failed (project, delivery,
                                  _ ("Its Export step no longer has this destination."), -1, error);

  if (!is_staged)
    {
      json_object_set_string_member (delivery, "target", target);
      if (!rv_outbox_aim (project, rv_json_int (delivery, "id", 0), target, FALSE, error))
        return FALSE;
    }
  if (webhook != NULL && webhook->absence != NULL)
    return postpone (project, delivery, webhook->absence, error);
  if (webhook != NULL && webhook->patience <= 0)
    return TRUE;

  if (webhook != NULL ? post (sender, webhook, step, delivery, failure)
                      : save (project, delivery, failure, &trouble))
    return rv_outbox_mark_delivered (project, delivery, error);
  if (trouble != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&trouble));
      return FALSE;
    }

  if (failure->cause == NULL)
    return TRUE;
  if (!postpone (project, delivery, failure, error))
    return FALSE;
  if (webhook != NULL && failure->is_away)
    webhook->absence = g_steal_pointer (&failure);
  return TRUE;
}

/* The deliveries that are due within @seconds, but for those whose webhook has used up its time. */
static JsonArray *
list_due (const Sender *sender, int seconds, GError **error)
{
  g_autoptr (JsonArray) all = rv_outbox_list_due (sender->project, seconds, error);
  JsonArray *due = all != NULL ? json_array_new () : NULL;

  for (guint i = 0; i < rv_json_length (all); i++)
    {
      const Webhook *webhook = get_webhook (sender, rv_json_object_at (all, i));

      if (webhook == NULL || webhook->patience > 0)
        json_array_add_element (due, json_array_dup_element (all, i));
    }
  return due;
}

static void
forget_absence (gpointer step, gpointer webhook, gpointer user_data)
{
  g_clear_pointer (&((Webhook *) webhook)->absence, failure_free);
}

static gboolean
make_pass (const Sender *sender, GError **error)
{
  GError *trouble = NULL;
  g_autoptr (JsonArray) due = list_due (sender, 0, &trouble);

  g_hash_table_foreach (sender->webhooks, forget_absence, NULL);
  for (guint i = 0; i < rv_json_length (due) && trouble == NULL &&
                    !g_cancellable_is_cancelled (sender->cancellable);
       i++)
    {
      gint64 id = rv_json_int (rv_json_object_at (due, i), "id", 0);
      g_autoptr (JsonObject) delivery = NULL;

      if (!rv_project_take_lease (sender->project, RV_LEASES_OF_DELIVERIES + id))
        continue;

      /* Another process may have delivered it after it was listed and before the lease was
       * taken. */
      delivery = rv_outbox_get_due (sender->project, id, &trouble);
      if (delivery != NULL && attempt (sender, delivery, &trouble))
        rv_observer_changed (sender->observer, rv_json_int (delivery, "transaction", 0));
      rv_project_drop_lease (sender->project, RV_LEASES_OF_DELIVERIES + id);
    }

  if (trouble != NULL)
    g_propagate_error (error, trouble);
  return trouble == NULL;
}

gboolean
rv_delivery_attempt_all (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GHashTable) webhooks = webhooks_new ();

  return make_pass (&(Sender){ project, ANSWER_SECONDS, observer, cancellable, webhooks }, error);
}

static gboolean
flush (Sender sender, GError **error)
{
  g_autoptr (GHashTable) webhooks = webhooks_new ();

  sender.webhooks = webhooks;
  for (int left = FLUSH_SECONDS; make_pass (&sender, error); left--)
    {
      g_autoptr (JsonArray) soon = list_due (&sender, left, error);

      if (left == 0 || rv_json_length (soon) == 0)
        return soon != NULL;
      g_usleep (G_USEC_PER_SEC);
    }
  return FALSE;
}

gboolean
rv_delivery_flush (RvProject *project, RvPostingFunc posting, gpointer user_data, GError **error)
{
  return flush ((Sender){ project, ANSWER_SECONDS, .posting = posting, .posting_data = user_data },
                error);
}

gboolean
rv_delivery_flush_with_patience (RvProject *project, double seconds, GError **error)
{
  return flush ((Sender){ project, seconds }, error);
}
