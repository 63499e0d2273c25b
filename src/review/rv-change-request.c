/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-change-request.h"

#include "core/rv-json.h"

void
rv_change_copy (RvChange *self, const RvChange *other)
{
  *self = *other;
  self->field = g_strdup (other->field);
  self->text = g_strdup (other->text);
  self->table = g_strdup (other->table);
  self->issue = g_strdup (other->issue);
  self->reason = g_strdup (other->reason);
  self->cells = other->cells != NULL ? rv_json_copy_object (other->cells) : NULL;
}

void
rv_change_clear (RvChange *self)
{
  g_free ((char *) self->field);
  g_free ((char *) self->text);
  g_free ((char *) self->table);
  g_free ((char *) self->issue);
  g_free ((char *) self->reason);
  g_clear_pointer (&self->cells, json_object_unref);
  *self = (RvChange){ 0 };
}
