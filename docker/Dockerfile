# The standalone container. Build from the repository's root:
#   docker build -f docker/Dockerfile -t specllm .
# For an NVIDIA GPU, add --build-arg VARIANT=cuda, and run it with --device cuda.
FROM python:3.11-slim-trixie AS build
ARG VARIANT=cpu
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
COPY . /source
RUN sh /source/docker/install.sh /source /opt/specllm "$VARIANT"

FROM python:3.11-slim-trixie
RUN useradd --uid 1000 --no-create-home specllm && install -d -o specllm -g specllm /data
COPY --from=build /opt/specllm /opt/specllm
# With USER and HOME set, it also runs under a user ID that the image does not know.
ENV PATH=/opt/specllm/bin:$PATH \
    SPECLLM_DATA_DIR=/data \
    HF_HOME=/data/huggingface \
    HOME=/tmp \
    USER=specllm \
    PYTHONUNBUFFERED=1
USER 1000:1000
VOLUME /data
EXPOSE 8765
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/health')"]
ENTRYPOINT ["python", "-m", "specllm.app"]
