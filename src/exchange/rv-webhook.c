/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-webhook.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "llm/rv-refusal.h"

#define STATUS_TOO_EARLY 425
#define STATUS_TOO_MANY_REQUESTS 429
#define LONGEST_DELAY (24 * 3600)

static const SecretSchema schema = {
  .name = APP_ID ".WebhookKey",
  .attributes = { { "url", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

gboolean
rv_webhook_store_key (const char *url, const char *key, GError **error)
{
  g_autofree char *label = g_strdup_printf (_ ("Reviewer: key for the webhook %s"), url);

  if (secret_password_store_sync (&schema, NULL, label, key, NULL, error, "url", url, NULL))
    return TRUE;

  g_prefix_error (error, _ ("The key could not be saved in the keyring: "));
  return FALSE;
}

static gboolean
authorize (SoupMessageHeaders *headers, JsonObject *webhook, GCancellable *cancellable,
           GError **error)
{
  const char *source = rv_json_string (webhook, "key");
  const char *variable = rv_json_string (webhook, "key_env");
  gboolean in_keyring = g_str_equal (source, "keyring");
  g_autofree char *key = NULL;
  g_autofree char *value = NULL;

  if (g_str_equal (source, "none"))
    return TRUE;

  key = in_keyring ? secret_password_lookup_sync (&schema, cancellable, NULL, "url",
                                                  rv_json_string (webhook, "url"), NULL)
                   : g_strdup (g_getenv (variable));
  if (key == NULL && in_keyring)
    return rv_fail (error, RV_ERROR_NOT_FOUND,
                    _ ("The keyring is locked, or has no key for this address."));
  if (key == NULL || *g_strstrip (key) == '\0')
    return rv_fail (error, RV_ERROR_NOT_FOUND,
                    _ ("The key is missing: the variable %s is not set."), variable);
  if (!g_regex_match_simple ("^[ -~]+\\z", key, G_REGEX_RAW, 0))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("The key holds characters that no key has. Copy it again."));

  value = g_strconcat ("Bearer ", key, NULL);
  soup_message_headers_replace (headers, "Authorization", value);
  return TRUE;
}

static gboolean
exchange (SoupMessage *message, const char *url, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupSession) session =
      soup_session_new_with_options ("user-agent", "Reviewer/" PACKAGE_VERSION, NULL);
  g_autoptr (GInputStream) answer = NULL;
  g_autoptr (GCancellable) at_once = g_cancellable_new ();

  if (rv_url_is_local (url))
    soup_session_set_proxy_resolver (session, NULL);
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  answer = soup_session_send (session, message, cancellable, error);

  /* Only the status is needed. A normal close would wait for the body, which may never end. */
  g_cancellable_cancel (at_once);
  if (answer != NULL)
    g_input_stream_close (answer, at_once, NULL);
  return answer != NULL;
}

static void
read_refusal (SoupMessage *message, RvDeliveryFailure *failure)
{
  guint status = soup_message_get_status (message);
  g_autoptr (RvRefusal) refusal =
      rv_refusal_new (status, soup_message_get_response_headers (message), "");
  const char *advice = SOUP_STATUS_IS_REDIRECTION (status) ? _ ("Use the address that it moved to.")
                       : status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN
                           ? _ ("Check the key.")
                       : status == SOUP_STATUS_NOT_FOUND ? _ ("Check the address.")
                                                         : "";

  failure->cause = g_strchomp (g_strdup_printf (
      /* Translators: a status of HTTP, its name in English, and advice */
      _ ("The webhook answered %u (%s). %s"), status,
      status == STATUS_TOO_MANY_REQUESTS ? "Too Many Requests" : soup_status_get_phrase (status),
      advice));
  failure->delay = (int) CLAMP (refusal->delay, 0, LONGEST_DELAY);
  failure->is_away = status == STATUS_TOO_MANY_REQUESTS || failure->delay > 0;

  /* Status 409 is worth another try: it comes from a receiver that is still working on a delivery
   * with the same key. */
  failure->is_final = !SOUP_STATUS_IS_SERVER_ERROR (status) && status != STATUS_TOO_MANY_REQUESTS &&
                      status != SOUP_STATUS_REQUEST_TIMEOUT && status != SOUP_STATUS_CONFLICT &&
                      status != STATUS_TOO_EARLY;
}

gboolean
rv_webhook_post (JsonObject *webhook, JsonObject *delivery, RvDeliveryFailure *failure,
                 GCancellable *cancellable)
{
  const char *url = rv_json_string (webhook, "url");
  const char *text = rv_json_string (delivery, "body");
  g_autoptr (SoupMessage) message = soup_message_new (SOUP_METHOD_POST, url);
  g_autoptr (GBytes) body = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  SoupMessageHeaders *headers;

  if (message == NULL)
    {
      *failure =
          (RvDeliveryFailure){ g_strdup (_ ("The address is not valid.")), .is_final = TRUE };
      return FALSE;
    }

  headers = soup_message_get_request_headers (message);
  soup_message_set_request_body_from_bytes (message, rv_json_string (delivery, "media_type"), body);
  soup_message_headers_replace (headers, "Idempotency-Key", rv_json_string (delivery, "key"));

  if (!authorize (headers, webhook, cancellable, &error) ||
      !exchange (message, url, cancellable, &error))
    *failure = (RvDeliveryFailure){ g_strdup (g_cancellable_is_cancelled (cancellable)
                                                  ? _ ("The webhook did not answer in time.")
                                                  : error->message),
                                    .is_away = TRUE };
  else if (!SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (message)))
    read_refusal (message, failure);
  else
    return TRUE;
  return FALSE;
}
