generate:
  fields:
    prompt:
      required: true
      example: Write a one-line greeting for a guest.
      selector:
        text:
          multiline: true
    instructions:
      selector:
        text:
          multiline: true
    model:
      example: HuggingFaceTB/SmolLM3-3B
      selector:
        text:
    max_tokens:
      default: 256
      selector:
        number:
          min: 1
          mode: box
    temperature:
      default: 0
      selector:
        number:
          min: 0
          max: 2
          step: 0.05
    mode:
      selector:
        select:
          translation_key: mode
          options: [auto, speculative, plain]
    config_entry_id: &engine
      selector:
        config_entry:
          integration: specllm

load_model:
  fields:
    model: &model
      required: true
      example: HuggingFaceTB/SmolLM3-3B
      selector:
        text:
    default:
      default: false
      selector:
        boolean:
    config_entry_id: *engine

unload_model:
  fields:
    model: *model
    temporary:
      default: false
      selector:
        boolean:
    config_entry_id: *engine

benchmark:
  fields:
    workloads:
      selector:
        select:
          translation_key: workload
          multiple: true
          options: [voice, short, summary, prose]
    prompts:
      selector:
        text:
          multiple: true
    max_tokens: &count
      selector:
        number:
          min: 1
          mode: box
    repeats: *count
    config_entry_id: *engine

check_home:
  fields:
    agent:
      selector:
        entity:
          filter:
            integration: specllm
            domain: conversation
    model:
      example: HuggingFaceTB/SmolLM3-3B
      selector:
        text:
    language:
      selector:
        language:
    count:
      default: 100
      selector:
        number:
          min: 1
          max: 100
    config_entry_id: *engine
