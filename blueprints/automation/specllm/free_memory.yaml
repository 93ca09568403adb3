blueprint:
  name: "SpecLLM: free memory when it runs short"
  description: >-
    The engine gives up its caches and its draft model by itself, but never a whole model. This
    unloads one when memory stays short, and loads it again once there has been room for a while.
    While the default model is unloaded, the fallback agent answers.
  domain: automation
  homeassistant:
    min_version: 2026.8.0
  input:
    pressure:
      name: Memory pressure sensor
      selector:
        entity:
          filter: { integration: specllm, domain: binary_sensor, device_class: problem }
    model:
      name: Model to unload
      description: Its ID, as the model sensor shows it. A pinned model cannot be unloaded.
      selector:
        text:
    short_for:
      name: Unload after memory is short for
      default: { minutes: 1 }
      selector:
        duration:
    clear_for:
      name: Load again after there is room for
      default: { minutes: 30 }
      selector:
        duration:

mode: queued
variables:
  pressure: !input pressure
triggers:
  - id: unload_model
    trigger: state
    entity_id: !input pressure
    to: "on"
    for: !input short_for
  - id: load_model
    trigger: state
    entity_id: !input pressure
    to: "off"
    for: !input clear_for
actions:
  - action: "specllm.{{ trigger.id }}"
    data:
      config_entry_id: "{{ config_entry_id(pressure) }}"
      model: !input model
