/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-trial-group.h"

#include "core/rv-json.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"
#include "ui/rv-worker.h"
#include "workflow/rv-rule-trial.h"

#include <glib/gi18n.h>

#define MAX_OFFERED 200 /* the newest transactions */
#define MAX_MESSAGES 5

struct _RvTrialGroup
{
  AdwPreferencesGroup parent_instance;

  AdwComboRow *chooser;
  GtkWidget *result;

  RvDraftStore *store;
  char *path;
  GArray *ids;
  gboolean is_busy;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (RvTrialGroup, rv_trial_group, ADW_TYPE_PREFERENCES_GROUP)

typedef struct
{
  char *path;
  RvConfig *config;
  gint64 id;
  GArray *results;
} Trial;

static void run_trial (RvTrialGroup *self);

static GtkWidget *
show_outcome (RvTrialGroup *self, const char *icon, const char *style, const char *text)
{
  GtkWidget *body;

  rv_widget_remove_children (self->result);
  body = rv_piece_add_bullet (self->result, icon, style);
  rv_piece_add_text (body, text, style != NULL ? "heading" : NULL);
  return body;
}

static guint
count (GArray *results, RvOutcome outcome)
{
  guint n = 0;

  for (guint i = 0; i < results->len; i++)
    n += g_array_index (results, RvRuleResult, i).outcome == outcome;
  return n;
}

static void
show_results (RvTrialGroup *self, GArray *results)
{

  RvOutcome worst =
      count (results, RV_OUTCOME_FAILED) > 0 ? RV_OUTCOME_FAILED : RV_OUTCOME_UNCHECKED;
  guint n_worst = count (results, worst);
  const char *title = worst == RV_OUTCOME_FAILED ? _ ("It fails") : _ ("It could not be checked");
  g_autofree char *counted =
      g_strdup_printf (worst == RV_OUTCOME_FAILED
                           /* Translators: a rule, and for how many of its rows or documents */
                           ? _ ("It fails for %u of %u")
                           /* Translators: a rule, and for how many of its rows or documents */
                           : _ ("It could not be checked for %u of %u"),
                       n_worst, results->len);
  GtkWidget *body;
  guint n_shown = 0;

  if (results->len == 0)
    body = show_outcome (self, "dialog-information-symbolic", NULL,
                         _ ("It does not apply to this transaction"));
  else if (n_worst == 0)
    body = show_outcome (self, "object-select-symbolic", "success", _ ("It passes"));
  else
    body = show_outcome (
        self, worst == RV_OUTCOME_FAILED ? "dialog-error-symbolic" : "dialog-question-symbolic",
        worst == RV_OUTCOME_FAILED ? "error" : "warning", results->len > 1 ? counted : title);

  for (guint i = 0; i < results->len; i++)
    if (g_array_index (results, RvRuleResult, i).outcome == worst && n_shown++ < MAX_MESSAGES)
      rv_piece_add_text (
          body, rv_message_get_text (g_array_index (results, RvRuleResult, i).issue->message),
          NULL);
}

static void
show_exit (RvTrialGroup *self, RvOutcome outcome)
{
  show_outcome (self, "go-next-symbolic", "accent",
                outcome == RV_OUTCOME_PASSED   ? _ ("It leaves on Yes")
                : outcome == RV_OUTCOME_FAILED ? _ ("It leaves on No")
                                               : _ ("A value is empty"));
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  g_free (trial->path);
  rv_config_unref (trial->config);
  g_clear_pointer (&trial->results, g_array_unref);
  g_free (trial);
}

static gboolean
try_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Trial *trial = data;

  trial->results = rv_rule_trial_run (project, trial->config, trial->path, trial->id, error);
  return trial->results != NULL;
}

static void
on_tried (GObject *source, GAsyncResult *result, gpointer data)
{
  RvTrialGroup *self = RV_TRIAL_GROUP (source);
  const Trial *trial = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->is_busy = FALSE;
  if (self->is_stale && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    run_trial (self);
  else if (trial->results != NULL && g_str_has_prefix (self->path, "steps."))
    show_exit (self, rv_rule_results_any (trial->results));
  else if (trial->results != NULL)
    show_results (self, trial->results);
  else
    show_outcome (self, "dialog-warning-symbolic", NULL, error->message);
}

static void
run_trial (RvTrialGroup *self)
{
  g_autoptr (GTask) task = NULL;
  Trial *trial;

  self->is_stale = self->is_busy;
  if (self->ids->len == 0)
    show_outcome (self, "dialog-information-symbolic", NULL, _ ("Import a document to try it on"));
  else if (rv_json_string (rv_draft_store_get_problems (self->store), self->path) != NULL)
    show_outcome (self, "dialog-information-symbolic", NULL, _ ("Mend the problem to try it"));
  else if (!self->is_busy)
    {
      trial = g_new (Trial, 1);
      *trial =
          (Trial){ g_strdup (self->path), rv_config_ref (rv_draft_store_get_draft (self->store)),
                   rv_trial_group_get_chosen (self) };
      self->is_busy = TRUE;
      task = g_task_new (self, NULL, on_tried, NULL);
      g_task_set_task_data (task, trial, trial_free);
      rv_worker_run_alone (rv_workspace_get_dir (rv_draft_store_get_workspace (self->store)), task,
                           try_in_thread);
    }
}

static void
offer_transactions (RvTrialGroup *self, gint64 chosen)
{
  GPtrArray *recent = rv_workspace_get_recent (rv_draft_store_get_workspace (self->store));
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint selected = 0;

  for (guint i = recent != NULL ? recent->len : 0; i-- > 0;)
    {
      const RvQueueEntry *entry = recent->pdata[i];
      gint64 id = entry->id;

      if (id == chosen)
        selected = self->ids->len;
      if (id == chosen || self->ids->len < MAX_OFFERED)
        {
          gtk_string_list_take (names, rv_summary_format_name (entry->summary));
          g_array_append_val (self->ids, id);
        }
    }

  g_object_set (self->chooser, "model", names, "selected", selected, "visible", self->ids->len > 0,
                NULL);
}

static void
rv_trial_group_finalize (GObject *object)
{
  RvTrialGroup *self = RV_TRIAL_GROUP (object);

  g_object_unref (self->store);
  g_free (self->path);
  g_array_unref (self->ids);

  G_OBJECT_CLASS (rv_trial_group_parent_class)->finalize (object);
}

static void
rv_trial_group_class_init (RvTrialGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_trial_group_finalize;
}

static void
rv_trial_group_init (RvTrialGroup *self)
{
  self->ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->chooser = ADW_COMBO_ROW (rv_setting_combo_row_new (_ ("Try it on")));
  self->result = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                               "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
  gtk_widget_add_css_class (self->result, "explanation");
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (self->chooser));
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self),
                             g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", self->result,
                                           "activatable", FALSE, "focusable", FALSE, NULL));
}

GtkWidget *
rv_trial_group_new (RvDraftStore *store, const char *path, gint64 chosen)
{
  RvTrialGroup *self = g_object_new (RV_TYPE_TRIAL_GROUP, NULL);

  self->store = g_object_ref (store);
  self->path = g_strdup (path);
  offer_transactions (self, chosen != 0
                                ? chosen
                                : rv_workspace_get_selected (rv_draft_store_get_workspace (store)));
  g_signal_connect_object (self->chooser, "notify::selected", G_CALLBACK (run_trial), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rv_draft_store_get_values (store), "changed", G_CALLBACK (run_trial),
                           self, G_CONNECT_SWAPPED);
  run_trial (self);
  return GTK_WIDGET (self);
}

gint64
rv_trial_group_get_chosen (RvTrialGroup *self)
{
  guint selected = adw_combo_row_get_selected (self->chooser);

  return selected < self->ids->len ? g_array_index (self->ids, gint64, selected) : 0;
}
