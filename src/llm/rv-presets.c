/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-presets.h"

/* OpenAI's newer models take tools together with reasoning only through Responses. */
static const RvPreset presets[] = {
  { "llama-server", "http://127.0.0.1:8080/v1", "chat", FALSE },
  { "Ollama", "http://127.0.0.1:11434/v1", "chat", FALSE },
  { "LM Studio", "http://127.0.0.1:1234/v1", "chat", FALSE },
  { "vLLM", "http://127.0.0.1:8000/v1", "chat", FALSE },
  { "Anthropic", "https://api.anthropic.com/v1", "anthropic", TRUE },
  { "Azure OpenAI", "https://YOUR_RESOURCE.openai.azure.com/openai/v1", "responses", TRUE },
  { "Google Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "chat", TRUE },
  { "Mistral", "https://api.mistral.ai/v1", "chat", TRUE },
  { "OpenAI", "https://api.openai.com/v1", "responses", TRUE },
  { "OpenRouter", "https://openrouter.ai/api/v1", "chat", TRUE },
};

static const char *const api_names[] = { "chat", "responses", "anthropic", NULL };
static const char *const api_titles[] = { "Chat Completions", "Responses", "Anthropic Messages" };

const RvPreset *
rv_presets_list (guint *n_presets)
{
  *n_presets = G_N_ELEMENTS (presets);
  return presets;
}

const char *const *
rv_api_list_names (void)
{
  return api_names;
}

const char *
rv_api_get_title (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (api_titles); i++)
    if (g_strcmp0 (name, api_names[i]) == 0)
      return api_titles[i];
  return NULL;
}
