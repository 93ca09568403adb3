# The request bodies, as JSON Schema. The server validates against these and publishes them at
# /openapi.json. A `description` is added to the message when its field is refused. What JSON
# Schema cannot say well is in rules.py.

ChatRequest:
  type: object
  required: [messages]
  additionalProperties: false
  properties: &chat
    <<: &shared
      model: {type: [string, "null"], maxLength: 1024}
      max_tokens: &max_tokens {type: [integer, "null"], minimum: 1}
      temperature: {type: [number, "null"], minimum: 0, maximum: 2}
      top_p: {type: [number, "null"], minimum: 0, maximum: 1}
      top_k: {type: [integer, "null"], minimum: -1, maximum: 2147483647}
      min_p: {type: [number, "null"], minimum: 0, maximum: 1}
      presence_penalty: {type: [number, "null"], minimum: -2, maximum: 2}
      frequency_penalty: {type: [number, "null"], minimum: -2, maximum: 2}
      repetition_penalty: {type: [number, "null"], minimum: 0.01, maximum: 10}
      logit_bias:
        type: [object, "null"]
        maxProperties: 1024
        propertyNames: {pattern: "^[0-9]{1,9}$", description: Its keys are token IDs.}
        additionalProperties: {type: number, minimum: -100, maximum: 100}
      seed: {type: [integer, "null"], minimum: -9223372036854775808, maximum: 18446744073709551615}
      stop:
        type: [string, array, "null"]
        maxLength: 1024
        maxItems: 16
        items: {type: string, maxLength: 1024}
      stream: &flag {type: [boolean, "null"]}
      stream_options:
        type: [object, "null"]
        additionalProperties: false
        properties: {include_usage: *flag, include_obfuscation: *flag}
      specllm:
        type: [object, "null"]
        additionalProperties: false
        properties:
          mode: {enum: [auto, plain, speculative, null]}
          priority: {enum: [voice, normal, background, null]}
          trace: *flag
          tool_format: {enum: [compact, native, null]}
      user: &text {type: [string, "null"]}
      "n": &one {enum: [1, null], description: One reply is generated for each request.}
    messages:
      type: array
      minItems: 1
      maxItems: 4096
      items:
        type: object
        required: [role]
        properties:
          role: {enum: [system, developer, user, assistant, tool]}
          content: &content
            type: [string, array, "null"]
            maxItems: 256
            items:
              type: object
              required: [type]
              properties:
                type: {enum: [text, refusal], description: The engine reads text only.}
                text: {type: string}
                refusal: {type: string}
          name: *text
          refusal: *text
          x-example: *flag
          tool_call_id: *text
          reasoning_content: *text
          function_call: &legacy {type: "null", description: Use tools and tool calls.}
          tool_calls:
            type: [array, "null"]
            maxItems: 256
            items:
              type: object
              required: [function]
              properties:
                id: {type: string}
                type: &function {enum: [function]}
                function:
                  type: object
                  required: [name]
                  properties:
                    name: &name {type: string, minLength: 1, maxLength: 256}
                    arguments: {type: [string, object]}
    tools:
      type: [array, "null"]
      maxItems: 256
      items:
        type: object
        required: [function]
        properties:
          type: *function
          function:
            type: object
            required: [name]
            properties:
              name: *name
              description: *text
              parameters: {type: [object, "null"]}
              strict: *flag
              x-short-name:
                type: [string, "null"]
                maxLength: 64
                pattern: "^[a-z]"
                if: {type: string}
                then: {not: {pattern: "[^a-z0-9_]"}, description: Use a snake_case name.}
              x-list-last: *flag
    tool_choice:
      type: [string, object, "null"]
      if: {type: string}
      then: {enum: [auto, none, required]}
      properties:
        type: {enum: [function, allowed_tools]}
        function: &named {type: object, required: [name], properties: {name: *name}}
        allowed_tools:
          type: object
          required: [tools]
          properties:
            tools:
              type: array
              items:
                type: object
                required: [function]
                properties: {type: *function, function: *named}
    parallel_tool_calls: *flag
    response_format:
      type: [object, "null"]
      required: [type]
      properties:
        type: {enum: [text, json_object, json_schema]}
        json_schema: {type: object, required: [schema], properties: {schema: {type: object}}}
      if: {required: [type], properties: {type: {const: json_schema}}}
      then: {required: [json_schema]}
    prediction:
      type: [object, "null"]
      required: [type, content]
      properties: {type: {enum: [content]}, content: *content}
    max_completion_tokens: *max_tokens
    logprobs: *flag
    top_logprobs: &top_logprobs {type: [integer, "null"], minimum: 0, maximum: 20}
    reasoning_effort: {enum: [none, minimal, low, medium, high, xhigh, max, null]}
    chat_template_kwargs:
      type: [object, "null"]
      additionalProperties: false
      properties: {enable_thinking: *flag}
    # These change nothing in a reply.
    metadata: {type: [object, "null"]}
    safety_identifier: *text
    prompt_cache_key: *text
    prompt_cache_retention: *text
    service_tier: *text
    # These are accepted only at their neutral values.
    store: {enum: [false, null], description: Replies are not stored.}
    modalities: {enum: [[text], null], description: The engine writes text only.}
    verbosity: {enum: [medium, null], description: Ask for the length in a message.}
    audio: &absent {type: "null", description: The engine does not offer it.}
    moderation: *absent
    prompt_cache_options: *absent
    web_search_options: *absent
    functions: *legacy
    function_call: *legacy

TextRequest:
  type: object
  required: [prompt]
  additionalProperties: false
  properties:
    <<: *shared
    prompt:
      description: Send one prompt, as text or as token IDs.
      anyOf:
        - {type: string}
        - &token_ids {type: array, minItems: 1, maxItems: 131072, items: {type: integer, minimum: 0}}
        - {type: array, minItems: 1, maxItems: 1, items: {anyOf: [{type: string}, *token_ids]}}
    best_of: *one
    echo: {enum: [false, null], description: The prompt is not repeated.}
    suffix: {enum: ["", null], description: Text cannot be inserted before a suffix.}
    logprobs: *top_logprobs

PinRequest:
  type: object
  required: [messages]
  additionalProperties: false
  properties:
    <<: *chat
    name: *name

UnpinRequest:
  type: object
  required: [name]
  additionalProperties: false
  properties: {name: *name}

SettingsChange:
  type: object
  additionalProperties: false
  properties:
    mode: {enum: [auto, speculative, plain]}
    memory_reserve: {type: [number, string, "null"], minimum: 0, maximum: 1073741824, maxLength: 32}
    give_way_to: {type: array, maxItems: 256, items: *name}
    lookup_learning: {type: boolean}
    idle_training: {type: boolean}
    train_on_requests: {type: boolean}

AppsReport:
  type: object
  required: [apps]
  additionalProperties: false
  properties:
    apps:
      type: array
      maxItems: 1000
      items:
        type: object
        required: [slug, name, cpu_percent, memory_mb]
        additionalProperties: false
        properties:
          slug: *name
          name: *name
          cpu_percent: {type: number, minimum: 0, maximum: 100000}
          memory_mb: {type: number, minimum: 0, maximum: 1073741824}

ModelRequest:
  type: object
  required: [model]
  additionalProperties: false
  properties:
    model: &model {type: string, minLength: 1, maxLength: 1024}

LoadRequest:
  type: object
  required: [model]
  additionalProperties: false
  properties: {model: *model, default: {type: boolean}}

ModelPinRequest:
  type: object
  required: [model, pinned]
  additionalProperties: false
  properties: {model: *model, pinned: {type: boolean}}

BenchRequest:
  type: object
  additionalProperties: false
  properties:
    workloads: {type: array, maxItems: 16, items: {type: string}}
    prompts: {type: array, maxItems: 1000, items: {type: string}}
    max_tokens: {type: integer}
    repeats: {type: integer}
    depths: {type: array, maxItems: 16, items: {type: integer}}
    temperatures: {type: array, maxItems: 16, items: {type: number}}
    seconds: {type: integer}
