# The request bodies, as JSON Schema. The server validates against these and publishes them at
# /openapi.json. A `description` is added to the message when its field is refused. What JSON
# Schema cannot say well is in rules.py.

ChatRequest:
  type: object
  required: [messages]
  additionalProperties: false
  properties: &chat
    <<: &shared
      model: &any_model {type: [string, "null"], maxLength: 1024}
      max_tokens: &max_tokens
        type: [integer, "null"]
        if: {const: -1}
        else: {minimum: 1, description: For no limit send -1.}
      temperature: &temperature {type: [number, "null"], minimum: 0, maximum: 2}
      top_p: &top_p {type: [number, "null"], minimum: 0, maximum: 1}
      top_k: {type: [integer, "null"], minimum: -1, maximum: 2147483647}
      min_p: {type: [number, "null"], minimum: 0, maximum: 1}
      presence_penalty: {type: [number, "null"], minimum: -2, maximum: 2}
      frequency_penalty: {type: [number, "null"], minimum: -2, maximum: 2}
      repetition_penalty: &repetition {type: [number, "null"], minimum: 0.01, maximum: 10}
      repeat_penalty: *repetition
      repeat_last_n: {type: [integer, "null"], minimum: -1, maximum: 2147483647}
      num_predict:
        type: [integer, "null"]
        if: {enum: [-1, -2]}
        else: {minimum: 1, description: For no limit send -1.}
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
      stream_options: &stream_options
        type: [object, "null"]
        additionalProperties: false
        properties: {include_usage: *flag, include_obfuscation: *flag}
      specllm: &extras
        type: [object, "null"]
        additionalProperties: false
        properties:
          mode: {enum: [auto, plain, speculative, null]}
          priority: {enum: [voice, normal, background, null]}
          trace: *flag
          tool_format: {enum: [compact, native, null]}
          route: {enum: [auto, local, upstream, null]}
          heavy: *flag
          counted: *flag
      user: &text {type: [string, "null"]}
      "n": &one {enum: [1, null], description: One reply is generated for each request.}
      # Hints on how another server should run its model. They change nothing in a reply.
      cache_prompt: *flag
      keep_alive: {type: [string, number, "null"]}
      num_ctx: &hint {type: [integer, "null"]}
      num_keep: *hint
      num_batch: *hint
      num_thread: *hint
      num_gpu: *hint
      use_mmap: *flag
      use_mlock: *flag
      # Samplers that the engine lacks are accepted while they are off.
      mirostat: {enum: [0, null], description: The engine has no Mirostat sampler.}
      mirostat_eta: {type: [number, "null"]}
      mirostat_tau: {type: [number, "null"]}
      tfs_z: {enum: [1, null], description: The engine has no tail-free sampler.}
      typical_p: {enum: [1, null], description: The engine has no typical sampler.}
    messages:
      type: array
      minItems: 1
      maxItems: 4096
      items:
        type: object
        required: [role]
        properties:
          role: {enum: [system, developer, user, assistant, tool]}
          content:
            type: [string, array, "null"]
            maxItems: 256
            items:
              type: object
              required: [type]
              properties:
                type: {enum: [text, refusal, image_url], description: The engine reads text only.}
                text: {type: string}
                refusal: {type: string}
                image_url:
                  type: object
                  required: [url]
                  properties: {url: {type: string, minLength: 1}, detail: *text}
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
      properties:
        type: {enum: [content]}
        content:
          type: [string, array, "null"]
          maxItems: 256
          items:
            type: object
            required: [type]
            properties: {type: {enum: [text, refusal]}, text: {type: string}, refusal: {type: string}}
    max_completion_tokens: *max_tokens
    logprobs: *flag
    top_logprobs: &top_logprobs {type: [integer, "null"], minimum: 0, maximum: 20}
    reasoning_effort: &effort {enum: [none, minimal, low, medium, high, xhigh, max, null]}
    think: {enum: [true, false, low, medium, high, max, null]}
    chat_template_kwargs:
      type: [object, "null"]
      additionalProperties: false
      properties: {enable_thinking: *flag}
    # These change nothing in a reply.
    metadata: &metadata {type: [object, "null"]}
    safety_identifier: *text
    prompt_cache_key: *text
    prompt_cache_retention: *text
    service_tier: *text
    store: *flag
    verbosity: &verbosity {enum: [low, medium, high, null]}
    # These are accepted only at their neutral values.
    modalities: {enum: [[text], null], description: The engine writes text only.}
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

# Only the outline: the body is then rewritten as a ChatRequest, and checked as one.
ResponsesRequest:
  type: object
  required: [input]
  additionalProperties: false
  properties:
    model: *any_model
    instructions: *text
    input:
      type: [string, array]
      minItems: 1
      maxItems: 4096
      items:
        type: object
        properties:
          type:
            enum: [message, function_call, function_call_output, reasoning, null]
            description: Replies are not stored, so send each earlier item whole.
          content: {type: [string, array, "null"]}
          output: &parts
            type: [string, array]
            maxItems: 256
            items:
              type: object
              required: [type]
              properties:
                type:
                  enum: [input_text, output_text, text, refusal, input_image]
                  description: Files and sound cannot be read.
        allOf:
          - if: {properties: {type: {enum: [message, null]}}}
            then: {required: [role, content], properties: {content: *parts}}
          - if: {required: [type], properties: {type: {const: function_call}}}
            then:
              required: [call_id, name, arguments]
              properties: {call_id: {type: string}, name: *name, arguments: {type: string}}
          - if: {required: [type], properties: {type: {const: function_call_output}}}
            then: {required: [call_id, output], properties: {call_id: {type: string}}}
    tools:
      type: [array, "null"]
      maxItems: 256
      items: &flat_tool
        type: object
        properties:
          type: {enum: [function], description: The engine runs no tools of its own.}
        required: [type, name]
    tool_choice:
      type: [string, object, "null"]
      required: [type]
      properties:
        type: {enum: [function, allowed_tools]}
        tools: {type: array, maxItems: 256, items: *flat_tool}
    parallel_tool_calls: *flag
    text:
      type: [object, "null"]
      additionalProperties: false
      properties:
        format: {type: [object, "null"], required: [type]}
        verbosity: *verbosity
    reasoning: {type: [object, "null"], properties: {effort: *effort}}
    max_output_tokens: *max_tokens
    max_tool_calls: *hint # It bounds only a server's own tools.
    temperature: *temperature
    top_p: *top_p
    top_logprobs: *top_logprobs
    include: {type: [array, "null"], maxItems: 16, items: {type: string}}
    stream: *flag
    stream_options: *stream_options
    specllm: *extras
    user: *text
    metadata: *metadata
    safety_identifier: *text
    prompt_cache_key: *text
    prompt_cache_retention: *text
    service_tier: *text
    store: *flag
    truncation: {enum: [auto, disabled, null]}
    background: {enum: [false, null], description: Replies are not stored.}
    previous_response_id: &stateless
      type: "null"
      description: Replies are not stored, so send the whole conversation as the input.
    conversation: *stateless
    prompt: *absent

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
    upstream: &address {type: [string, "null"], maxLength: 1024}
    upstream_model: *any_model
    upstream_token: &token {type: [string, "null"], maxLength: 8192, writeOnly: true}
    upstream_use: {enum: [all, heavy, none]}

UpstreamTest:
  type: object
  required: [upstream]
  additionalProperties: false
  properties: {upstream: *address, upstream_model: *any_model, upstream_token: *token}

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

UnloadRequest:
  type: object
  required: [model]
  additionalProperties: false
  properties: {model: *model, temporary: {type: boolean}}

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

ReadRequest:
  type: object
  required: [text]
  additionalProperties: false
  properties:
    text: {type: string, maxLength: 500}
    language: {type: [string, "null"], maxLength: 35}
    asked: {enum: [none, yes_or_no, which, time, length, value, text, null]}
    fits: {type: [boolean, "null"]}
    home:
      type: [object, string, "null"]
      maxLength: 64
      additionalProperties: false
      properties:
        entities:
          type: array
          maxItems: 10000
          items:
            type: object
            required: [id, name]
            additionalProperties: false
            properties:
              <<: &called
                id: &label {type: string, minLength: 1, maxLength: 255}
                name: {type: string, maxLength: 255}
                aliases: {type: [array, "null"], maxItems: 32, items: *label}
              area: &detail {type: [string, "null"], maxLength: 255}
              device_class: *detail
              manufacturer: *detail
              model: *detail
        areas:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [id, name]
            additionalProperties: false
            properties: {<<: *called, floor: *detail}
        floors:
          type: array
          maxItems: 200
          items: {type: object, required: [id, name], additionalProperties: false, properties: *called}

EmbeddingsRequest:
  type: object
  required: [input]
  additionalProperties: false
  properties:
    model: *any_model
    input:
      type: [string, array]
      minLength: 1
      maxLength: 20000
      minItems: 1
      maxItems: 2048
      items:
        type: string
        minLength: 1
        maxLength: 20000
        description: Token IDs are not read. In LangChain, set check_embedding_ctx_length to False.
    encoding_format: {enum: [float, base64, null]}
    dimensions: {type: [integer, "null"]}
    user: {type: [string, "null"], maxLength: 1024}
