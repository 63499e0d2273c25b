/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-keys.h"

#include "llm/rv-llm.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

static const SecretSchema schema = {
  .name = APP_ID ".ModelKey",
  .attributes = { { "model", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

gboolean
rv_keys_store (const char *name, const char *key, GError **error)
{
  g_autofree char *label = g_strdup_printf (_ ("Reviewer: key for the model “%s”"), name);
  g_autoptr (GError) cause = NULL;

  secret_password_store_sync (&schema, NULL, label, key, NULL, &cause, "model", name, NULL);
  if (cause != NULL)
    {
      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                   _ ("The key could not be saved in the keyring: %s"), cause->message);
      return FALSE;
    }
  return TRUE;
}

/* A keyring that is locked or absent must not keep a model from being removed. */
void
rv_keys_forget (const char *name)
{
  g_autoptr (GError) error = NULL;

  secret_password_clear_sync (&schema, NULL, &error, "model", name, NULL);
  if (error != NULL)
    g_message ("The key for “%s” stays in the keyring: %s", name, error->message);
}

static char *
read_variable (const RvModel *model, GError **error)
{
  const char *value = g_getenv (model->key_env);

  if (value == NULL || *value == '\0')
    {
      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                   _ ("The key for the model “%s” is missing: the variable %s is not set"),
                   model->name, model->key_env);
      return NULL;
    }
  return g_strdup (value);
}

static char *
read_keyring (const RvModel *model, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  char *key =
      secret_password_lookup_sync (&schema, cancellable, &cause, "model", model->name, NULL);

  if (key != NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return key;

  if (cause != NULL)
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                 _ ("The key for the model “%s” could not be read from the keyring: %s"),
                 model->name, cause->message);
  else
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                 _ ("The key for the model “%s” is not in the keyring. Enter it again in "
                    "Preferences."),
                 model->name);
  return NULL;
}

gboolean
rv_keys_look_up (const RvModel *model, char **key, GCancellable *cancellable, GError **error)
{
  *key = NULL;
  if (model->key_env == NULL && !model->has_key)
    return TRUE;

  *key = model->key_env != NULL ? read_variable (model, error)
                                : read_keyring (model, cancellable, error);
  if (*key == NULL)
    return FALSE;

  for (const char *c = g_strstrip (*key); *c != '\0'; c++)
    if (!g_ascii_isprint (*c))
      {
        g_clear_pointer (key, secret_password_free);
        g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                     _ ("The key for the model “%s” holds characters that no key has. Copy it "
                        "again."),
                     model->name);
        return FALSE;
      }
  return TRUE;
}
