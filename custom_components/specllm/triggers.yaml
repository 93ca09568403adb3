throughput_crossed_threshold:
  target:
    entity:
      - { integration: specllm, domain: sensor, device_class: throughput }
  fields: &throughput_fields
    behavior: &behavior
      required: true
      default: each
      selector:
        automation_behavior:
          mode: trigger
    for: &for
      required: true
      default: "00:00:00"
      selector:
        duration:
    threshold:
      required: true
      selector:
        numeric_threshold:
          mode: crossed
          entity:
            - domain: input_number
          number: { min: 0, step: any, mode: box, unit_of_measurement: tok/s }

steady_throughput_crossed_threshold:
  target:
    entity:
      - { integration: specllm, domain: sensor, device_class: steady_throughput }
  fields: *throughput_fields

acceptance_rate_crossed_threshold:
  target:
    entity:
      - { integration: specllm, domain: sensor, device_class: acceptance_rate }
  fields: &acceptance_fields
    behavior: *behavior
    for: *for
    threshold:
      required: true
      selector:
        numeric_threshold:
          mode: crossed
          entity:
            - domain: input_number
          number: { min: 0, max: 100, step: any, mode: box, unit_of_measurement: "%" }

steady_acceptance_rate_crossed_threshold:
  target:
    entity:
      - { integration: specllm, domain: sensor, device_class: steady_acceptance_rate }
  fields: *acceptance_fields
