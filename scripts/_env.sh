# Sourced by the other scripts: finds the checkout, and sets up the engine's environment.
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv
TORCH=2.13.0

make_venv() {
    for python in python3 python3.13 python3.12 python3.11 python3.14; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv "$VENV"
            return
        fi
    done
    echo "SpecLLM needs Python 3.11 or later." >&2
    return 1
}

# The default torch brings gigabytes of CUDA. A torch that is already installed is kept.
install_cpu_torch() {
    "$VENV/bin/pip" show -q torch 2>/dev/null && return
    "$VENV/bin/pip" install -q "torch==$TORCH+cpu" 2>/dev/null && return
    "$VENV/bin/pip" install -q uv
    "$VENV/bin/uv" pip install -q --python "$VENV/bin/python" --torch-backend cpu "torch==$TORCH"
}

# ensure_engine [EXTRA]: installs the engine, again whenever its kernels or requirements change.
ensure_engine() {
    local extra=${1:-} stamp state
    stamp=$VENV/.installed-${extra:-engine}
    state=$(cd "$ROOT" && cat pyproject.toml setup.py engine/specllm/kernels/*.[ch] | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" = "$state" ] && return
    echo "Setting up $VENV; the first time takes a few minutes." >&2
    [ -x "$VENV/bin/pip" ] || make_venv
    install_cpu_torch >&2
    "$VENV/bin/pip" install -q -e "$ROOT${extra:+[$extra]}" >&2
    echo "$state" | tee "$VENV/.installed-engine" >"$stamp"
}

# ensure_debian COMMAND PACKAGE...: installs the packages if COMMAND is missing.
ensure_debian() {
    local command=$1 root=()
    shift
    command -v "$command" >/dev/null && return
    if ! command -v apt-get >/dev/null; then
        echo "This needs $command. Install it (Debian calls it: $*) and run again." >&2
        return 1
    fi
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update -qq >&2
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}
