/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-reader-process.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/socket.h>

#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "document/rv-ocr-models.h"
#include "document/rv-page-reader-config.h"

#define DEFAULT_SECONDS 20

/* AddressSanitizer pads every block, and holds freed ones back. */
#ifdef __SANITIZE_ADDRESS__
#define DEFAULT_MEGABYTES 3072
#else
#define DEFAULT_MEGABYTES 768
#endif

/* The reader limits its own processor time. This timeout is for a reader that hangs without using
 * any. */
#define SILENCE_SECONDS 900

/* Starting a reader takes longer than reading most files, so one reader serves several requests. */
#define MAX_REQUESTS 200
#define MAX_IDLE_TIME ((RV_READER_PROTOCOL_IDLE_SECONDS - 10) * G_TIME_SPAN_SECOND)

typedef struct
{
  GSubprocess *process;
  GIOStream *connection;
  char *models; /* from rv_ocr_models_get_signature(), when it was started */
  int n_requests;
  gint64 idle_since;
} Reader;

G_LOCK_DEFINE_STATIC (idle_readers);
static GQueue idle_readers;
static const char *chosen_program;

void
rv_page_reader_set_program (const char *path)
{
  chosen_program = path;
}

static char *
find_program (void)
{
  g_autofree char *own = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (own != NULL ? own : "/");
  g_autofree char *built = g_build_filename (folder, "reader", PAGE_READER_NAME, NULL);

  if (chosen_program != NULL)
    return g_strdup (chosen_program);
  return g_file_test (built, G_FILE_TEST_IS_EXECUTABLE)
             ? g_steal_pointer (&built)
             : g_build_filename (PAGE_READER_DIR, PAGE_READER_NAME, NULL);
}

static void
reader_free (Reader *self)
{
  if (self->process != NULL)
    g_subprocess_force_exit (self->process);
  g_clear_object (&self->process);
  g_clear_object (&self->connection);
  g_free (self->models);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reader, reader_free)

static Reader *
reader_new (const RvOcrModels *models, GError **error)
{
  g_autoptr (Reader) self = g_new0 (Reader, 1);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *program = find_program ();
  int sockets[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      return NULL;
    }

  /* With more threads, Tesseract is several times slower. */
  g_subprocess_launcher_setenv (launcher, "OMP_THREAD_LIMIT", "1", TRUE);
  g_subprocess_launcher_setenv (launcher, "REVIEWER_OCR_MODELS",
                                models != NULL ? models->folder : "", TRUE);
  self->models = rv_ocr_models_get_signature (models);
  g_subprocess_launcher_take_fd (launcher, sockets[1], RV_READER_PROTOCOL_SOCKET);
  self->connection = rv_reader_protocol_open (sockets[0], SILENCE_SECONDS, error);
  if (self->connection != NULL)
    self->process = g_subprocess_launcher_spawn (launcher, error, program, NULL);
  if (self->process == NULL)
    return NULL;

  rv_debug (RV_LOG_DOCUMENT, "Started the page reader %s", program);
  return g_steal_pointer (&self);
}

/* A reader keeps the OCR models that it has loaded, so it is replaced when those change. */
static Reader *
take_idle_reader (const RvOcrModels *models)
{
  g_autofree char *signature = rv_ocr_models_get_signature (models);
  Reader *reader;

  G_LOCK (idle_readers);
  while ((reader = g_queue_pop_head (&idle_readers)) != NULL &&
         (g_get_monotonic_time () - reader->idle_since > MAX_IDLE_TIME ||
          !g_str_equal (reader->models, signature) ||
          g_subprocess_get_identifier (reader->process) == NULL))
    reader_free (reader);
  G_UNLOCK (idle_readers);
  return reader;
}

static void
keep_idle_reader (Reader *reader)
{
  reader->idle_since = g_get_monotonic_time ();
  G_LOCK (idle_readers);
  g_queue_push_head (&idle_readers, reader);
  G_UNLOCK (idle_readers);
}

static void
explain_missing_answer (Reader *reader, const GError *cause, GError **error)
{
  int status = RV_READER_PROTOCOL_EXIT_TIME;

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_error_copy (cause));
      return;
    }

  /* If the reader has closed its socket it is exiting already, and killing it does not change its
   * exit status. */
  g_subprocess_force_exit (reader->process);
  g_subprocess_wait (reader->process, NULL, NULL);
  if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    status = g_subprocess_get_if_exited (reader->process)
                 ? g_subprocess_get_exit_status (reader->process)
                 : -1;

  rv_debug (RV_LOG_DOCUMENT, "The page reader gave no answer: %s",
            status == RV_READER_PROTOCOL_EXIT_TIME     ? "it met the time limit"
            : status == RV_READER_PROTOCOL_EXIT_MEMORY ? "it met the memory limit"
                                                       : "it crashed or broke the protocol");
  g_set_error_literal (
      error, RV_ERROR, RV_ERROR_INVALID,
      status == RV_READER_PROTOCOL_EXIT_TIME ? _ ("A page of the file takes too long to read.")
      : status == RV_READER_PROTOCOL_EXIT_MEMORY
          ? _ ("Reading the file takes too much memory.")
          : _ ("The page reader stopped while reading the file, which is probably damaged."));
}

static void
pass_on_progress (GVariant *message, const RvReadRequest *watcher)
{
  int page;
  int n_pages;
  gboolean is_scan;

  g_variant_get (message, RV_READER_PROTOCOL_PROGRESS, &page, &n_pages, &is_scan);
  rv_debug (RV_LOG_DOCUMENT, "Reading page %d of %d%s", page, n_pages, is_scan ? " by OCR" : "");
  if (watcher != NULL && watcher->progress != NULL)
    watcher->progress (page, n_pages, is_scan, watcher->user_data);
}

static void
pass_on_picture (GVariant *message, const RvReadRequest *watcher)
{
  g_autoptr (GVariant) content = NULL;
  g_autoptr (GBytes) pixels = NULL;
  guint16 width;
  guint16 height;

  g_variant_get (message, "(qq@ay)", &width, &height, &content);
  pixels = g_variant_get_data_as_bytes (content);
  if (watcher != NULL && watcher->show_first_page != NULL && width > 0 && height > 0 &&
      g_bytes_get_size (pixels) == (guint64) width * height * sizeof (guint32))
    watcher->show_first_page (&(RvPagePicture){ width, height, pixels }, watcher->user_data);
}

static GVariant *
await_answer (Reader *reader, const RvReadRequest *watcher, GCancellable *cancellable,
              GError **error)
{
  for (;;)
    {
      g_autoptr (GVariant) message =
          rv_reader_protocol_receive (reader->connection, cancellable, error);

      if (message != NULL && rv_reader_protocol_is (message, RV_READER_PROTOCOL_PROGRESS))
        pass_on_progress (message, watcher);
      else if (message != NULL && rv_reader_protocol_is (message, RV_READER_PROTOCOL_PICTURE))
        pass_on_picture (message, watcher);
      else
        return g_steal_pointer (&message);
    }
}

/* A reader that has failed at anything is not used again. */
GVariant *
rv_reader_process_ask (GVariant *floating, const char *answer_type, const RvReadRequest *watcher,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (floating);
  g_autoptr (RvOcrModels) models = rv_ocr_models_find ();
  g_autoptr (Reader) reader = take_idle_reader (models);
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (GError) cause = NULL;

  if (reader == NULL && (reader = reader_new (models, error)) == NULL)
    return NULL;
  if (rv_reader_protocol_send (reader->connection, request, cancellable, &cause))
    answer = await_answer (reader, watcher, cancellable, &cause);

  if (answer != NULL && rv_reader_protocol_is (answer, answer_type))
    {
      if (++reader->n_requests < MAX_REQUESTS)
        keep_idle_reader (g_steal_pointer (&reader));
      return g_steal_pointer (&answer);
    }

  if (answer != NULL && rv_reader_protocol_is (answer, RV_READER_PROTOCOL_ERROR))
    {
      const char *message;
      guint32 code;

      g_variant_get (answer, "(u&s)", &code, &message);
      g_set_error_literal (error, RV_ERROR, (int) code, message);
    }
  else
    {
      explain_missing_answer (reader, cause, error);
    }
  return NULL;
}

/* Returns the bytes of a child of @container, or NULL if there are none. */
static GBytes *
unwrap (GVariant *container, gsize index)
{
  g_autoptr (GVariant) child = g_variant_get_child_value (container, index);

  return g_variant_get_size (child) > 0 ? g_variant_get_data_as_bytes (child) : NULL;
}

RvReadResult *
rv_reader_process_read (const RvReadRequest *request, RvReadStage stage, GCancellable *cancellable,
                        GError **error)
{
  g_autofree char *password =
      request->password != NULL ? g_utf8_make_valid (request->password, -1) : NULL;
  g_autoptr (GVariant) answer = rv_reader_process_ask (
      g_variant_new ("(@aymsiidiib(iii@ay))", rv_reader_protocol_wrap (request->file), password,
                     request->first_page, request->n_pages,
                     request->seconds > 0 ? request->seconds : DEFAULT_SECONDS,
                     request->megabytes > 0 ? request->megabytes : DEFAULT_MEGABYTES,
                     request->depth, request->show_first_page != NULL, stage.kind, stage.start,
                     stage.count, rv_reader_protocol_wrap (stage.turns)),
      RV_READER_PROTOCOL_FILE_READ, request, cancellable, error);
  g_autoptr (GVariant) attachments = NULL;
  RvReadResult *result;

  if (answer == NULL)
    return NULL;

  result = g_new0 (RvReadResult, 1);
  result->text = unwrap (answer, 0);
  result->rendition = unwrap (answer, 1);
  result->attachments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  attachments = g_variant_get_child_value (answer, 2);
  for (gsize i = 0; i < g_variant_n_children (attachments); i++)
    {
      GBytes *attachment = unwrap (attachments, i);

      if (attachment != NULL)
        g_ptr_array_add (result->attachments, attachment);
    }
  return result;
}
