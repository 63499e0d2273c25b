/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-einvoice-terms.h"

#include "core/rv-json.h"

static JsonObject *
copy_values (JsonObject *values)
{
  return values != NULL ? rv_json_copy_object (values) : NULL;
}

RvEinvoiceTerms
rv_einvoice_terms_read (JsonObject *object)
{
  if (object == NULL)
    return (RvEinvoiceTerms){ 0 };

  return (RvEinvoiceTerms){ rv_kind_from_string (rv_json_string (object, "kind")),
                            rv_json_strings (object, "accounts"),
                            g_strdup (rv_json_string (object, "payee")),
                            rv_json_boolean (object, "direct_debit", FALSE),
                            g_strdup (rv_json_string (object, "debited_account")),
                            copy_values (rv_json_object (object, "values")) };
}

JsonObject *
rv_einvoice_terms_write (const RvEinvoiceTerms *self)
{
  JsonObject *object = json_object_new ();
  JsonArray *accounts = rv_json_add_array (object, "accounts");

  for (char **account = self->accounts; account != NULL && *account != NULL; account++)
    json_array_add_string_element (accounts, *account);
  rv_json_put_string (object, "kind", rv_kind_to_string (self->kind));
  rv_json_put_string (object, "payee", self->payee);
  rv_json_put_flag (object, "direct_debit", self->is_direct_debit);
  rv_json_put_string (object, "debited_account", self->debited_account);
  if (self->values != NULL)
    json_object_set_object_member (object, "values", copy_values (self->values));
  return object;
}

RvEinvoiceTerms
rv_einvoice_terms_copy (const RvEinvoiceTerms *self)
{
  return (RvEinvoiceTerms){ self->kind,
                            g_strdupv (self->accounts),
                            g_strdup (self->payee),
                            self->is_direct_debit,
                            g_strdup (self->debited_account),
                            copy_values (self->values) };
}

void
rv_einvoice_terms_clear (RvEinvoiceTerms *self)
{
  g_strfreev (self->accounts);
  g_free (self->payee);
  g_free (self->debited_account);
  g_clear_pointer (&self->values, json_object_unref);
  *self = (RvEinvoiceTerms){ 0 };
}
