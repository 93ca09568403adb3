# Builds the images and the packages. A release also pushes the images, once the repository
# variable IMAGE_REGISTRY holds the host name of GitHub's container registry.
name: Images
on:
  release:
    types: [published]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  image:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: specllm, platforms: "linux/amd64,linux/arm64", context: ., file: docker/Dockerfile, args: VARIANT=cpu}
          - {name: specllm-cuda, platforms: linux/amd64, context: ., file: docker/Dockerfile, args: VARIANT=cuda}
          - {name: specllm-app-amd64, platforms: linux/amd64, context: dist/specllm, file: addon/Dockerfile, args: BUILD_ARCH=amd64}
          - {name: specllm-app-aarch64, platforms: linux/arm64, context: dist/specllm, file: addon/Dockerfile, args: BUILD_ARCH=aarch64}
    env:
      PUSH: ${{ github.event_name == 'release' && vars.IMAGE_REGISTRY != '' }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - id: image
        env:
          REGISTRY: ${{ vars.IMAGE_REGISTRY || 'localhost' }}
          NAME: ${{ matrix.name }}
        run: |
          echo "name=$REGISTRY/${GITHUB_REPOSITORY_OWNER,,}/$NAME" >>"$GITHUB_OUTPUT"
          echo "version=$(yq .version addon/config.yaml)" >>"$GITHUB_OUTPUT"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - if: env.PUSH == 'true'
        uses: docker/login-action@v3
        with:
          registry: ${{ vars.IMAGE_REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/build-push-action@v6
        with:
          context: ${{ matrix.context }}
          file: ${{ matrix.file }}
          platforms: ${{ matrix.platforms }}
          push: ${{ env.PUSH }}
          build-args: |
            ${{ matrix.args }}
            BUILD_VERSION=${{ steps.image.outputs.version }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
          tags: |
            ${{ steps.image.outputs.name }}:${{ steps.image.outputs.version }}
            ${{ steps.image.outputs.name }}:latest

  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .github/stamp-manifest && scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
