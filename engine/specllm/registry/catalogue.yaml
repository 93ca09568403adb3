# Models to offer. Any other hub ID or folder works too.
#
# The first that fits, has the language and is quick enough is recommended, unless it is weak: under
# 3B, or right on fewer than 60% of the public benchmark's commands. The weak ones come last. In both
# groups, those with a public score come first, by commands and then by questions. SmolLM3 is next,
# since this project has scored it. The rest are by size, which is no ranking by results. Of the two
# near 350M, the one trained to call tools is first.
#
# languages    Those that its makers name, or null where they name over a hundred.
# score        Percent right on the leaderboard's `assist` and `questions` sets, at its commit 966e469.
# download_mb  The checkpoint on the hub, in MiB.
# parameters   With `shape`, gives the memory and disk needed before anything is downloaded.
# shape        From its config.json. It may leave out what its family takes by default.
# draft        A model of under a tenth of the size. It need not have the same tokenizer.
# measured     Whether this project has run the real checkpoint.

- id: Qwen/Qwen3.5-4B
  name: Qwen3.5 4B
  licence: Apache-2.0
  languages: null
  score:
    commands: 81
    questions: 94
    source: &leaderboard https://github.com/allenporter/home-assistant-datasets/tree/main/reports
  download_mb: 8890
  parameters: 4_326_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3_5_text, vocab_size: 248320, hidden_size: 2560, num_hidden_layers: 32,
          intermediate_size: 9216, num_attention_heads: 16, num_key_value_heads: 4,
          linear_num_value_heads: 32, mtp_num_hidden_layers: 1, tie_word_embeddings: true}

- id: mistralai/Ministral-3-3B-Instruct-2512
  name: Ministral 3 3B
  licence: Apache-2.0
  languages: [en, fr, es, de, it, pt, nl, zh, ja, ko, ar]
  score: {commands: 72, questions: 90, source: *leaderboard}
  download_mb: 4490
  parameters: 3_429_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: ministral3, vocab_size: 131072, hidden_size: 3072, num_hidden_layers: 26,
          intermediate_size: 9216, num_attention_heads: 32, num_key_value_heads: 8, head_dim: 128,
          max_position_embeddings: 262144, tie_word_embeddings: true}

- id: Qwen/Qwen3-4B-Instruct-2507
  name: Qwen3 4B Instruct
  licence: Apache-2.0
  languages: null
  score: {commands: 72, questions: 74, source: *leaderboard}
  download_mb: 7690
  parameters: 4_022_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 2560, num_hidden_layers: 36,
          num_attention_heads: 32, num_key_value_heads: 8, head_dim: 128}

- id: google/gemma-4-E4B-it
  name: Gemma 4 E4B
  licence: Apache-2.0
  languages: null
  score: {commands: 67, questions: 86, source: *leaderboard}
  download_mb: 15280
  parameters: 7_463_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: gemma4_text, hidden_size: 2560, num_hidden_layers: 42, intermediate_size: 10240,
          num_key_value_heads: 2, num_kv_shared_layers: 18, final_logit_softcapping: 30}

- id: HuggingFaceTB/SmolLM3-3B
  name: SmolLM3 3B
  licence: Apache-2.0
  languages: [en, fr, es, de, it, pt]
  download_mb: 5882
  parameters: 3_075_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: true
  shape: {model_type: smollm3, vocab_size: 128256, hidden_size: 2048, num_hidden_layers: 36,
          num_attention_heads: 16, num_key_value_heads: 4, head_dim: 128}

- id: ibm-granite/granite-4.1-3b
  name: Granite 4.1 3B
  licence: Apache-2.0
  languages: &granite [en, de, es, fr, ja, pt, ar, cs, it, ko, nl, zh]
  download_mb: 6500
  parameters: 3_403_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: granite, vocab_size: 100352, hidden_size: 2560, num_hidden_layers: 40,
          intermediate_size: 8192, num_attention_heads: 40, num_key_value_heads: 8,
          max_position_embeddings: 131072, tie_word_embeddings: true, rope_theta: 10000000,
          attention_multiplier: 0.015625, embedding_multiplier: 12, residual_multiplier: 0.22,
          logits_scaling: 10}

- id: google/gemma-4-E2B-it
  name: Gemma 4 E2B
  licence: Apache-2.0
  languages: null
  score: {commands: 45, questions: 74, source: *leaderboard}
  download_mb: 9800
  parameters: 4_629_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: gemma4_text, hidden_size: 1536, num_hidden_layers: 35, intermediate_size: 6144,
          num_key_value_heads: 1, num_kv_shared_layers: 20, final_logit_softcapping: 30,
          use_double_wide_mlp: true, sliding_window_pattern: 5}

- id: Qwen/Qwen3-1.7B
  name: Qwen3 1.7B
  licence: Apache-2.0
  languages: null
  score: {commands: 36, questions: 59, source: *leaderboard}
  download_mb: 3890
  parameters: 1_721_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 2048, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128}

- id: Qwen/Qwen3.5-2B
  name: Qwen3.5 2B
  licence: Apache-2.0
  languages: null
  download_mb: 4340
  parameters: 1_942_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3_5_text, vocab_size: 248320, hidden_size: 2048, num_hidden_layers: 24,
          intermediate_size: 6144, num_attention_heads: 8, num_key_value_heads: 2,
          linear_num_value_heads: 16, mtp_num_hidden_layers: 1, tie_word_embeddings: true}

- id: HuggingFaceTB/SmolLM2-1.7B-Instruct
  name: SmolLM2 1.7B
  licence: Apache-2.0
  languages: [en]
  download_mb: 3268
  parameters: 1_711_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 2048, num_hidden_layers: 24,
          num_attention_heads: 32, num_key_value_heads: 32, head_dim: 64}

- id: Qwen/Qwen3-0.6B
  name: Qwen3 0.6B
  licence: Apache-2.0
  languages: null
  download_mb: 1450
  parameters: 596_000_000
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 1024, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128}

- id: ibm-granite/granite-4.0-350m
  name: Granite 4.0 350M
  licence: Apache-2.0
  languages: *granite
  download_mb: 681
  parameters: 352_000_000
  measured: true
  shape: {model_type: granite, vocab_size: 100352, hidden_size: 1024, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 4, head_dim: 64}

- id: HuggingFaceTB/SmolLM2-360M-Instruct
  name: SmolLM2 360M
  licence: Apache-2.0
  languages: [en]
  download_mb: 693
  parameters: 362_000_000
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 960, num_hidden_layers: 32,
          num_attention_heads: 15, num_key_value_heads: 5, head_dim: 64}

- id: HuggingFaceTB/SmolLM2-135M-Instruct
  name: SmolLM2 135M
  licence: Apache-2.0
  languages: [en]
  download_mb: 260
  parameters: 135_000_000
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 576, num_hidden_layers: 30,
          num_attention_heads: 9, num_key_value_heads: 3, head_dim: 64}
