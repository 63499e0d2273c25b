/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decimal.h"
#include "core/rv-message.h"
#include "core/rv-normalize.h"
#include "core/rv-value.h"

G_BEGIN_DECLS

/* Values as people write them in the user's locale. This is for the screen only: what is stored or
 * printed for a program stays canonical, as does everything in the C locale. */

/* A text that is no canonical value of @type comes back as it is, and NULL as NULL. */
char *rv_spell (RvType type, const char *canonical);
char *rv_spell_amount (RvDecimal amount);

/* For a text as it arrived. It is respelled only if it is canonical and has one reading. */
char *rv_spell_text (RvType type, const char *text);

/* As rv_value_display(). What could not be read stays as it arrived. */
char *rv_spell_value (RvType type, const RvValue *value);

/* NULL for NULL. */
char *rv_spell_message (const RvMessage *message);

/* How the user is taken to mean a spelling that has two readings. */
RvConventions rv_spelling_get_conventions (void);

/* The canonical form, if @text is an amount or a date just as rv_spell() writes it. */
char *rv_spelling_recognize (const char *text);

G_END_DECLS
