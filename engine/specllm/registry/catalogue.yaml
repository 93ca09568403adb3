# Models to offer. Any other hub ID or folder works too.
#
# The first that fits and is quick enough is recommended. They are listed by size, largest first,
# which is no ranking by results. Of the two near 350M, the one trained to call tools is first.
#
# download_mb  The checkpoint on the hub, in MiB.
# parameters   With `shape`, gives the memory and disk needed before anything is downloaded.
# draft        A model of under a tenth of the size. It need not have the same tokenizer.
# measured     Whether this project has run the real checkpoint.

- id: Qwen/Qwen3-4B-Instruct-2507
  name: Qwen3 4B Instruct
  licence: Apache-2.0
  download_mb: 7690
  parameters: 4_022_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 2560, num_hidden_layers: 36,
          num_attention_heads: 32, num_key_value_heads: 8, head_dim: 128}

- id: HuggingFaceTB/SmolLM3-3B
  name: SmolLM3 3B
  licence: Apache-2.0
  download_mb: 5882
  parameters: 3_075_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: true
  shape: {model_type: smollm3, vocab_size: 128256, hidden_size: 2048, num_hidden_layers: 36,
          num_attention_heads: 16, num_key_value_heads: 4, head_dim: 128}

- id: Qwen/Qwen3-1.7B
  name: Qwen3 1.7B
  licence: Apache-2.0
  download_mb: 3890
  parameters: 1_721_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 2048, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128}

- id: HuggingFaceTB/SmolLM2-1.7B-Instruct
  name: SmolLM2 1.7B
  licence: Apache-2.0
  download_mb: 3268
  parameters: 1_711_000_000
  draft: HuggingFaceTB/SmolLM2-135M-Instruct
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 2048, num_hidden_layers: 24,
          num_attention_heads: 32, num_key_value_heads: 32, head_dim: 64}

- id: Qwen/Qwen3-0.6B
  name: Qwen3 0.6B
  licence: Apache-2.0
  download_mb: 1450
  parameters: 596_000_000
  measured: false
  shape: {model_type: qwen3, vocab_size: 151936, hidden_size: 1024, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128}

- id: ibm-granite/granite-4.0-350m
  name: Granite 4.0 350M
  licence: Apache-2.0
  download_mb: 681
  parameters: 352_000_000
  measured: true
  shape: {model_type: granite, vocab_size: 100352, hidden_size: 1024, num_hidden_layers: 28,
          num_attention_heads: 16, num_key_value_heads: 4, head_dim: 64}

- id: HuggingFaceTB/SmolLM2-360M-Instruct
  name: SmolLM2 360M
  licence: Apache-2.0
  download_mb: 693
  parameters: 362_000_000
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 960, num_hidden_layers: 32,
          num_attention_heads: 15, num_key_value_heads: 5, head_dim: 64}

- id: HuggingFaceTB/SmolLM2-135M-Instruct
  name: SmolLM2 135M
  licence: Apache-2.0
  download_mb: 260
  parameters: 135_000_000
  measured: true
  shape: {model_type: llama, vocab_size: 49152, hidden_size: 576, num_hidden_layers: 30,
          num_attention_heads: 9, num_key_value_heads: 3, head_dim: 64}
