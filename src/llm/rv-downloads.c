/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-downloads.h"

#include "llm/rv-weights.h"

#include <glib/gi18n.h>

/* With the parser named qwen3.5, Ollama enforces a schema only after the model has thought, and
 * thinking is turned off. The qwen3-coder parser reads the same tool calls. */
#define QWEN_3_5 "RENDERER qwen3.5\nPARSER qwen3-coder\n"
#define CHATML                                                                                     \
  "TEMPLATE \"\"\"{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n"       \
  "{{ end }}<|im_start|>assistant\n\"\"\"\nPARAMETER stop <|im_end|>\n"

/* SmolLM3 thinks unless the system text says otherwise and the reply opens with an empty thought.
 * The template in its file also offers it tools, but leaves its calls out of the conversation. */
#define SMOLLM3_SYSTEM                                                                             \
  "<|im_start|>system\n## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n"
#define SMOLLM3_REPLY "<|im_start|>assistant\n<think>\n\n</think>\n"
/* clang-format off */
#define SMOLLM3_MODELFILE \
  "TEMPLATE \"\"\"" SMOLLM3_SYSTEM \
  "{{ if .System }}{{ .System }}{{ else }}You are a helpful assistant.{{ end }}\n\n<|im_end|>\n" \
  "{{ range .Messages }}{{ if eq .Role \"assistant\" }}" SMOLLM3_REPLY "{{ .Content }}<|im_end|>\n" \
  "{{ else if ne .Role \"system\" }}<|im_start|>user\n{{ .Content }}<|im_end|>\n" \
  "{{ end }}{{ end }}" SMOLLM3_REPLY "\"\"\"\nPARAMETER stop <|im_end|>\n"
#define SMOLLM3_TEMPLATE \
  SMOLLM3_SYSTEM \
  "{{ messages[0].content if messages[0].role == 'system' else 'You are a helpful assistant.' }}" \
  "\n\n<|im_end|>\n" \
  "{% for message in messages %}{% if message.role == 'assistant' %}" \
  SMOLLM3_REPLY "{{ message.content }}<|im_end|>\n" \
  "{% elif message.role != 'system' %}<|im_start|>user\n{{ message.content }}<|im_end|>\n" \
  "{% endif %}{% endfor %}{% if add_generation_prompt %}" SMOLLM3_REPLY "{% endif %}"
/* clang-format on */

#define N_RECOMMENDED 3

static const RvDownload downloads[] = {
  { "qwen3.5-4b", "Qwen3.5 4B", N_ ("Recommended"), "Apache-2.0", "unsloth/Qwen3.5-4B-GGUF",
    "*-Q4_K_M.gguf", QWEN_3_5, "mmproj*-F16.gguf" },
  { "qwen3.5-2b", "Qwen3.5 2B", N_ ("For a computer with little memory"), "Apache-2.0",
    "unsloth/Qwen3.5-2B-GGUF", "*-Q4_K_M.gguf", QWEN_3_5, "mmproj*-F16.gguf" },
  { "smollm3-3b", "SmolLM3 3B", N_ ("Reads no images, and is guided"), "Apache-2.0",
    "ggml-org/SmolLM3-3B-GGUF", "*-Q4_K_M.gguf", SMOLLM3_MODELFILE, .template = SMOLLM3_TEMPLATE,
    .architecture = "smollm3" },

  /* For build-aux/convert-model. */
  { "smollm3-3b-safetensors", "SmolLM3 3B", NULL, "Apache-2.0", "HuggingFaceTB/SmolLM3-3B", NULL,
    SMOLLM3_MODELFILE },
  /* Too weak to recommend. The tests try a real server with the second. */
  { "smollm2-1.7b", "SmolLM2 1.7B", NULL, "Apache-2.0", "HuggingFaceTB/SmolLM2-1.7B-Instruct", NULL,
    CHATML },
  { "smollm2-135m", "SmolLM2 135M", NULL, "Apache-2.0", "HuggingFaceTB/SmolLM2-135M-Instruct", NULL,
    CHATML },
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
  *n_downloads = N_RECOMMENDED;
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

const RvDownload *
rv_downloads_find_like (const char *file)
{
  const RvDownload *own = rv_downloads_find_by_file (file);
  g_autofree char *architecture = own == NULL ? rv_weights_read_architecture (file) : NULL;

  for (guint i = 0; architecture != NULL && i < G_N_ELEMENTS (downloads); i++)
    if (g_strcmp0 (downloads[i].architecture, architecture) == 0)
      return &downloads[i];
  return own;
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
