blueprint:
  name: "SpecLLM: notify when throughput stays low"
  description: >-
    Tells you when several replies in a row were slow. The sensor keeps the last reply's figure,
    so this counts replies and not minutes: one slow reply before a quiet night raises no alarm.
  domain: automation
  homeassistant:
    min_version: 2026.8.0
  input:
    throughput:
      name: Throughput sensor
      selector:
        entity:
          filter: { integration: specllm, domain: sensor }
    threshold:
      name: Slow means under
      default: 5
      selector:
        number: { min: 0, max: 1000, step: 0.5, mode: box, unit_of_measurement: tok/s }
    replies:
      name: Slow replies in a row
      default: 3
      selector:
        number: { min: 1, max: 20 }
    notify:
      name: What to do
      description: The variable `message` holds a sentence with the figures.
      default:
        - action: persistent_notification.create
          data:
            title: SpecLLM is slow
            message: "{{ message }}"
      selector:
        action:

mode: restart
variables:
  throughput: !input throughput
  threshold: !input threshold
  replies: !input replies
triggers:
  - trigger: numeric_state
    entity_id: !input throughput
    below: !input threshold
actions:
  - repeat:
      count: "{{ replies | int - 1 }}"
      sequence:
        - wait_for_trigger:
            - trigger: state
              entity_id: !input throughput
              not_to: [unavailable, unknown]
        - if: "{{ wait.trigger.to_state.state | float >= threshold }}"
          then:
            - stop: Throughput recovered
  - variables:
      message: >-
        {{ replies | int }} replies in a row ran under {{ threshold }} tokens a second.
        The last ran at {{ states(throughput) }}.
  - sequence: !input notify
