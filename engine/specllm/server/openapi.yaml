# The routes and their responses. The request bodies are in validation/schemas.yaml.
openapi: 3.1.0
info:
  title: SpecLLM
  description: A local language model engine. The routes under /v1 follow OpenAI's protocol.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{token: []}, {}]

paths:
  /health:
    get:
      summary: Whether the process is sound, while loading too
      security: []
      responses:
        "200": {$ref: "#/components/responses/Object"}
        "503": {$ref: "#/components/responses/Object"}
  /openapi.json:
    get:
      summary: This description
      responses: &object
        "200": {$ref: "#/components/responses/Object"}
        default: &error {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      summary: Prometheus metrics
      responses:
        "200": {description: The text format, content: {text/plain: {}}}
        default: *error
  /v1/models:
    get:
      summary: The models that can answer now
      responses: *object
  /v1/models/{model}:
    get:
      summary: One model that can answer now
      parameters: [{name: model, in: path, required: true, schema: {type: string, minLength: 1}}]
      responses: *object
  /v1/chat/completions:
    post:
      summary: Continue a conversation
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ChatRequest"}
            example: {messages: [{role: user, content: Hello}], max_tokens: 16}
      responses: &completion
        "200":
          description: The reply, whole or streamed
          content:
            application/json: {schema: {$ref: "#/components/schemas/Completion"}}
            text/event-stream: {}
        default: *error
  /v1/completions:
    post:
      summary: Continue raw text
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TextRequest"}}}
      responses: *completion
  /v1/responses:
    post:
      summary: Continue a conversation, in the form of the Responses API. Nothing is stored.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResponsesRequest"}
            example: {input: Hello, max_output_tokens: 16}
      responses:
        "200":
          description: The response, whole or streamed
          content:
            application/json: {schema: {$ref: "#/components/schemas/Response"}}
            text/event-stream: {}
        default: *error
  /v1/embeddings:
    post:
      summary: A vector for each text, from the reader's base encoder or from the upstream
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/EmbeddingsRequest"}}}
      responses: *object
  /api/read:
    post:
      summary: What a spoken request asks for, with calibrated odds
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReadRequest"}
            example: {text: Dim the kitchen lights a bit, language: en}
      responses:
        "200":
          description: The reading
          content: {application/json: {schema: {$ref: "#/components/schemas/Reading"}}}
        default: *error
  /api/status:
    get:
      summary: The engine's state, mode, memory and jobs
      responses:
        "200":
          description: The status
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: *error
  /api/events:
    get:
      summary: An endless stream of `status` and `reply` events
      responses:
        "200": {description: Server-sent events, content: {text/event-stream: {}}}
        default: *error
  /api/requests:
    get:
      summary: The figures of the last 100 replies, oldest first
      description: Send the last answer's `ETag` in `If-None-Match` to get a 304 if nothing has changed.
      responses:
        "304": {description: The list is unchanged}
        "200":
          description: The figures
          headers: {ETag: {description: Identifies this list, schema: {type: string}}}
          content:
            application/json:
              schema:
                type: object
                required: [requests]
                properties: {requests: {type: array, items: {$ref: "#/components/schemas/Figures"}}}
        default: *error
  /api/settings:
    get:
      summary: The settings that can change while the engine runs
      responses: *object
    patch:
      summary: Change some settings, and store them
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/SettingsChange"}}}
      responses: *object
  /api/upstream/test:
    post:
      summary: Ask a server what it is and which models it has, and store nothing
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/UpstreamTest"}}}
      responses: *object
  /api/apps:
    put:
      summary: Report other apps' load
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AppsReport"}}}
      responses: *object
  /api/prefixes:
    post:
      summary: Read a prefix, pin it under a name and save it
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PinRequest"}}}
      responses: *object
    delete:
      summary: Unpin a prefix
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/UnpinRequest"}}}
      responses: *object
  /api/lookup:
    delete:
      summary: Erase what the lookup drafter has learned
      responses: *object
  /api/models:
    get:
      summary: The catalogue, with what fits and what is on disk
      description: >-
        Each row of `models` has `error`: null, or why its files cannot be read or it failed the
        self-test.
      parameters:
        - {name: language, in: query, description: What the recommendation should speak, schema: {type: string}}
      responses: *object
  /api/models/load:
    post:
      summary: Download a model if need be and load it, or choose `none` as the default
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LoadRequest"}}}
      responses: &started
        "202": {$ref: "#/components/responses/Object"}
        default: *error
  /api/models/download:
    post:
      summary: Download a model
      requestBody: &model
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ModelRequest"}}}
      responses: *started
  /api/models/cancel:
    post: {summary: Stop a model's job, requestBody: *model, responses: *object}
  /api/models/unload:
    post:
      summary: Free a model's memory
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/UnloadRequest"}}}
      responses: *object
  /api/models/delete:
    post: {summary: Delete a model's files, requestBody: *model, responses: *object}
  /api/models/pin:
    post:
      summary: Pin or unpin a model
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ModelPinRequest"}}}
      responses: *object
  /api/bench:
    get:
      summary: Benchmark runs, newest first
      responses: *object
    post:
      summary: Start a benchmark run
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/BenchRequest"}}}
      responses: *started
  /api/bench/{id}:
    parameters: &run [{name: id, in: path, required: true, schema: {type: string, minLength: 1}}]
    get:
      summary: One run, with its results
      responses: *object
  /api/bench/{id}/cancel:
    parameters: *run
    post:
      summary: Stop a run
      responses: *object
  /api/bench/{id}/report:
    parameters: *run
    get:
      summary: A run's report
      responses:
        "200": {description: A self-contained page, content: {text/html: {}}}
        default: *error

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: Needed when a token is set.}
  responses:
    Object:
      description: An object, whose fields docs/api.md explains
      content: {application/json: {schema: {type: object}}}
    Error:
      description: A refusal or a failure
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [message, type, param, code]
                properties:
                  message: &string {type: string}
                  type: *string
                  param: &text {type: [string, "null"]}
                  code: *text
  schemas:
    Completion:
      type: object
      required: [id, object, created, model, choices, usage, specllm]
      properties:
        choices: {type: array, minItems: 1, maxItems: 1, items: {type: object}}
        usage:
          type: object
          required: [prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details]
        specllm: {$ref: "#/components/schemas/Figures"}
    Response:
      type: object
      required: [id, object, created_at, model, status, output, usage, specllm]
      properties:
        status: {enum: [completed, incomplete]}
        output: {type: array, minItems: 1, items: {type: object, required: [id, type]}}
        specllm: {$ref: "#/components/schemas/Figures"}
    Figures:
      type: object
      required: [mode, reason, ttft_ms, prefill_ms, decode_ms, draft_ms, verify_ms, passes,
                 drafted, accepted, tokens_per_second]
      properties:
        id: *string
        time: &figure {type: [number, "null"], minimum: 0}
        model: *string
        priority: {enum: [voice, normal, background]}
        finish_reason: *string
        mode: &mode {enum: [speculative, plain]}
        reason: *string
        reason_text: *string
        served_by: {enum: [local, upstream]}
        route_text: *text
        cache_miss: {enum: [cold, evicted, changed, null]}
        prompt_tokens: &count {type: integer, minimum: 0}
        cached_tokens: *count
        output_tokens: *count
        passes: *count
        drafted: *count
        accepted: *count
        error: *text
        upstream_wait_ms: *figure
        queue_ms: *figure
        ttft_ms: *figure
        total_ms: *figure
        prefill_ms: *figure
        decode_ms: *figure
        draft_ms: *figure
        verify_ms: *figure
        draft_prefill_ms: *figure
        tokens_per_second: *figure
        acceptance_rate: *figure
        accepted_length: *figure
        speedup: *figure
    Reading:
      type: object
      required: [kind, confidence, sure, kinds, odds, clauses, home]
      properties:
        kind: *string
        confidence: &odds {type: number, minimum: 0, maximum: 1}
        words_confidence: *odds
        sure: {type: boolean}
        kinds: {type: object, additionalProperties: *odds}
        odds: {type: object, additionalProperties: *odds}
        clauses:
          type: array
          items: {type: object, required: [start, end, role, goal, aspect, odds, spans, fields]}
        home: *text
    Status:
      type: object
      required: [api_version, version, engine_id, state, mode, reason, draft_loaded]
      properties:
        api_version: *count
        version: *string
        engine_id: *string
        state: {enum: [loading, ready, error]}
        error: *text
        error_code: *text
        model_wanted: {type: boolean}
        model: *text
        models: {type: array, items: *string}
        failed_models:
          type: array
          items: {type: object, required: [model, error], properties: {model: *string, error: *string}}
        mode: *mode
        reason: *string
        draft_loaded: {type: boolean}
        memory_pressure: {type: boolean}
        queue_length: *count
        memory: {type: object, additionalProperties: *figure}
        totals: {type: object, additionalProperties: *count}
        last_reply: {anyOf: [{type: "null"}, {$ref: "#/components/schemas/Figures"}]}
        jobs:
          type: array
          items:
            type: object
            required: [kind, model, stage, progress]
            properties:
              stage:
                type: string
                description: >-
                  Such as `downloading`, `converting`, `loading` or `testing` (the self-test). It
                  ends as `done`, `failed` or `cancelled`.
        reader:
          type: object
          required: [state, progress, error, base_model]
          properties:
            state: {enum: ["off", downloading, converting, loading, ready, error]}
        upstream:
          type: [object, "null"]
          required: [state, error, server, model, use, has_token]
          properties:
            state: {enum: [checking, up, down]}
            error: *text
            server: {enum: [specllm, llama.cpp, vllm, ollama, other]}
            model: *string
            use: {enum: [all, heavy, none]}
            has_token: {type: boolean}
