# docker compose -f compose.yaml -f docker/compose.cuda.yaml up -d --build
services:
  specllm:
    build:
      args:
        VARIANT: cuda
    image: specllm:cuda
    command: ["--device", "cuda"]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
