configuration:
  model:
    name: Model
    description: A Hugging Face ID to load at every start, or "none" for no language model unless you have picked one. Leave it empty to choose in the integration or the panel.
  draft:
    name: Draft model
    description: A smaller model with any tokenizer, or "none". Empty takes the catalogue's choice.
  drafters:
    name: Drafters
    description: Some of model, lookup, self and head, with commas between.
  quant:
    name: Quantisation
    description: int4 is the fastest and smallest. Empty takes the catalogue's choice.
  threads:
    name: Threads
    description: The most CPU threads to use. Empty follows the machine.
  context:
    name: Context
    description: The most tokens in a prompt and its reply together.
  memory_limit:
    name: Memory limit
    description: The most memory to use, such as "4 GB". Empty follows the machine.
  token:
    name: Token
    description: Set one only if other programs are to use the port below. Home Assistant needs none.
  model_folder:
    name: Model folder
    description: A folder under /share, such as /share/models. Its GGUF files are offered as models, and never changed.
  hub_token:
    name: Hugging Face token
    description: A token that may read, for gated and private models.
  hub_mirror:
    name: Hugging Face mirror
    description: The address to download models from, in place of Hugging Face. It is sent the token above.
network:
  8765/tcp: The OpenAI-compatible API and the panel. Home Assistant does not need this port.
