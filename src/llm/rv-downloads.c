/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-downloads.h"

#include <glib/gi18n.h>

/* With the parser named qwen3.5, Ollama enforces a schema only after the model has thought, and
 * thinking is turned off. The qwen3-coder parser reads the same tool calls. */
#define QWEN_3_5 "RENDERER qwen3.5\nPARSER qwen3-coder\n"
#define CHATML                                                                                     \
  "TEMPLATE \"\"\"{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n"       \
  "{{ end }}<|im_start|>assistant\n\"\"\"\nPARAMETER stop <|im_end|>\n"

static const RvDownload downloads[] = {
  { "qwen3.5-4b", "Qwen3.5 4B", N_ ("Recommended"), "Apache-2.0", "unsloth/Qwen3.5-4B-GGUF",
    "*-Q4_K_M.gguf", QWEN_3_5 },
  { "qwen3.5-2b", "Qwen3.5 2B", N_ ("For a computer with little memory"), "Apache-2.0",
    "unsloth/Qwen3.5-2B-GGUF", "*-Q4_K_M.gguf", QWEN_3_5 },
  { "smollm2-1.7b", "SmolLM2 1.7B", N_ ("The weakest; runs in Ollama only"), "Apache-2.0",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct", NULL, CHATML },
  { "smollm2-135m", "SmolLM2 135M", N_ ("Too small to review"), "Apache-2.0",
    "HuggingFaceTB/SmolLM2-135M-Instruct", NULL, CHATML },
};

#define DETECTION                                                                                  \
  "PaddlePaddle/PP-OCRv6_small_det_onnx/resolve/28fe5895c24fd108c19eb3e8479f4ab385fbfc62/"
#define RECOGNITION                                                                                \
  "PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513/"

/* The Flatpak's manifest has the same files. The characters come first, so that the models are not
 * found before all is there. */
static const RvPinnedFile ocr_files[] = {
  { "PP-OCRv6_small_rec.yml", RECOGNITION "inference.yml", 150579,
    "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1" },
  { "PP-OCRv6_small_det.onnx", DETECTION "inference.onnx", 9880512,
    "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e" },
  { "PP-OCRv6_small_rec.onnx", RECOGNITION "inference.onnx", 21159378,
    "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634" },
  { NULL },
};

const RvDownload *
rv_downloads_get_ocr (void)
{
  static const RvDownload ocr = {
    .title = "PP-OCRv6", .licence = "Apache-2.0", .repository = "PaddlePaddle", .pinned = ocr_files
  };

  return &ocr;
}

const RvDownload *
rv_downloads_list (guint *n_downloads)
{
  *n_downloads = G_N_ELEMENTS (downloads) - 1;
  return downloads;
}

const RvDownload *
rv_downloads_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (downloads); i++)
    if (g_str_equal (downloads[i].name, name))
      return &downloads[i];
  return NULL;
}

const RvDownload *
rv_downloads_find_by_file (const char *file)
{
  g_autofree char *folder =
      g_file_test (file, G_FILE_TEST_IS_DIR) ? g_strdup (file) : g_path_get_dirname (file);
  g_autofree char *name = g_path_get_basename (folder);

  return rv_downloads_find (name);
}

char *
rv_download_get_folder (const RvDownload *self)
{
  return g_build_filename (g_get_user_data_dir (), "reviewer", "models", self->name, NULL);
}

goffset
rv_download_get_pinned_size (const RvDownload *self)
{
  goffset size = 0;

  for (const RvPinnedFile *file = self->pinned; file->name != NULL; file++)
    size += file->size;
  return size;
}
