/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-fetch.h"

#include <glib/gi18n.h>

#include "cli/rv-heartbeat.h"
#include "llm/rv-hub.h"

#define PERCENT_STEP 10

typedef struct
{
  const RvDownload *download;
  RvHeartbeat *heartbeat;
  int percent; /* negative at first */
} Progress;

/* Progress goes to standard error, since standard output is for the result. */
static void
on_progress (goffset done, goffset total, gpointer data)
{
  Progress *progress = data;
  const RvDownload *download = progress->download;
  int percent = (int) (done * 100 / total);
  g_autofree char *size = NULL;
  g_autofree char *line = NULL;

  if (percent <= progress->percent)
    return;

  size = g_format_size (total);
  if (progress->percent < 0)
    /* Translators: a model, its size, its licence and its repository */
    line = g_strdup_printf (_ ("Downloading %s (%s, licence %s) from %s on Hugging Face"),
                            download->title, size, download->licence, download->repository);
  else
    line = g_strdup_printf (_ ("%d%% of %s"), percent, size);

  if (progress->percent < 0 || percent / PERCENT_STEP > progress->percent / PERCENT_STEP)
    rv_heartbeat_begin (line, progress->heartbeat);
  else
    rv_heartbeat_update (progress->heartbeat, line);
  if (done == total)
    rv_heartbeat_begin (_ ("Checking the download"), progress->heartbeat);
  progress->percent = percent;
}

char *
rv_fetch_model (const RvDownload *download, GError **error)
{
  g_autoptr (RvHeartbeat) heartbeat = rv_heartbeat_new ();
  g_autofree char *phase = g_strdup_printf (_ ("Asking Hugging Face for %s"), download->title);
  Progress progress = { download, heartbeat, -1 };

  rv_heartbeat_begin (phase, heartbeat);
  return rv_hub_fetch (download, on_progress, &progress, NULL, error);
}

gboolean
rv_fetch_pinned (const RvDownload *download, const char *folder, GError **error)
{
  g_autoptr (RvHeartbeat) heartbeat = rv_heartbeat_new ();
  Progress progress = { download, heartbeat, -1 };

  return rv_hub_fetch_pinned (download, folder, on_progress, &progress, NULL, error);
}
