/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The form in which a lesson or an overview is written. */
#define RV_TYPE_LESSON_FORM (rv_lesson_form_get_type ())
G_DECLARE_FINAL_TYPE (RvLessonForm, rv_lesson_form, RV, LESSON_FORM, GtkBox)

/* A NULL @lesson starts a new one. */
void rv_lesson_form_start (RvLessonForm *self, JsonObject *lesson);

/* Adds to @data what rv_lesson_task_save() takes. Returns whether there is anything to save. */
gboolean rv_lesson_form_read (RvLessonForm *self, JsonObject *data);
gboolean rv_lesson_form_is_blank (RvLessonForm *self);

G_END_DECLS
