blueprint:
  name: "SpecLLM: free memory when it runs short"
  description: >-
    The engine gives up its caches and its draft model by itself, but never a whole model. This
    unloads one when memory stays short, and loads it again once there has been room for a while.
    While the default model is unloaded, another loaded model or the fallback agent answers. It is
    the default again when it comes back.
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

mode: restart
variables:
  pressure: !input pressure
triggers:
  - trigger: state
    entity_id: !input pressure
    to: null
  # A wait does not outlast a restart, so it begins again.
  - trigger: homeassistant
    event: start
actions:
  - choose:
      - conditions: "{{ is_state(pressure, 'on') }}"
        sequence:
          - delay: !input short_for
          - action: specllm.unload_model
            data:
              config_entry_id: "{{ config_entry_id(pressure) }}"
              model: !input model
              # The engine remembers its default, so a restart of Home Assistant loses nothing.
              temporary: true
      - conditions: "{{ is_state(pressure, 'off') }}"
        sequence:
          - delay: !input clear_for
          - action: specllm.load_model
            data:
              config_entry_id: "{{ config_entry_id(pressure) }}"
              model: !input model
