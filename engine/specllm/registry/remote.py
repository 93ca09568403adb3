"""Asks the model hub what it holds, and for the bytes of a file."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants

from specllm.errors import DownloadError, ModelError
from specllm.registry.hub_errors import failure, gated

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_HUB_ID = re.compile(rf"{_PART}|{_PART}/{_PART}(?::\w[\w-]{{0,30}})?", re.ASCII)
# Weights, settings and templates. Never code or pickles, and nothing from a subfolder.
_WANTED = re.compile(r"model[\w.-]*\.safetensors|\w[\w.-]*\.(json|jinja)", re.ASCII)
_DIGEST = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_GGUF = re.compile(r"(?!.*MMPROJ)\w[\w.+-]*\.GGUF", re.ASCII)  # A projector is for images.
_QUANT_NAME = re.compile(r"(?:I?Q\d\w*|B?F(?:16|32))(?=\.GGUF)")
_TIMEOUT_SECONDS = 20
_mirror: str | None = None


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    digest: str  # SHA-256 of a large file, git's SHA-1 of a small one.


@dataclass(frozen=True)
class Remote:
    """What the hub holds of one model, smallest file first."""

    model: str
    commit: str
    files: tuple[RemoteFile, ...]
    parameters: int
    pinned: bool = False  # The commit was asked for, and need not be the latest.

    @property
    def nbytes(self) -> int:
        return sum(file.size for file in self.files)


def use_mirror(address: str) -> None:
    """As HF_ENDPOINT does, which the hub's library reads only when it is imported."""
    global _mirror
    _mirror = address.rstrip("/")


def is_hub_id(name: str) -> bool:
    """Whether `name` is a hub ID, and so can only mean one folder inside the cache."""
    return bool(_HUB_ID.fullmatch(name)) and ".." not in name and "--" not in name


def split_id(model: str) -> tuple[str, str]:
    """The repository, and the quantisation of a GGUF file in it, which may be empty."""
    if not is_hub_id(model):
        raise ModelError(f"{model!r} is neither a folder nor a hub ID such as owner/name.")
    repo, _, quant = model.partition(":")
    return repo, quant.upper()


def holds_quant(file: str, quant: str) -> bool:
    """Whether a file's name says that it is a GGUF model with this quantisation."""
    name = file.upper()
    return bool(_GGUF.fullmatch(name) and re.search(rf"(^|[._-]){quant}\.GGUF$", name))


def describe(model: str) -> Remote:
    """Ask the hub for the model's files."""
    repo, quant = split_id(model)
    try:
        info = hub.HfApi(_mirror).model_info(repo, timeout=_TIMEOUT_SECONDS)
        listed = _listed(repo, info.sha)
    except Exception as error:
        raise failure(model, error) from error
    files = [_gguf_file(repo, quant, listed)] if quant else _checkpoint_files(repo, listed)
    if not all(_DIGEST.fullmatch(str(text)) for text in (info.sha, *(f.digest for f in files))):
        if info.gated:  # The hub masks the hashes of files that we may not have.
            raise gated(model)
        raise DownloadError(f"The hub's list of files for {model} is malformed.")
    counted = (
        (info.gguf or {}).get("total") if quant else info.safetensors and info.safetensors.total
    )
    weights = sum(file.size for file in files if quant or file.name.endswith(".safetensors"))
    by_size = tuple(sorted(files, key=lambda file: file.size))
    return Remote(model, str(info.sha), by_size, counted or weights // 2)


def describe_pinned(model: str, commit: str, names: Collection[str]) -> Remote:
    """Ask the hub for just these files, as they were at a commit."""
    try:
        # Unlike the listing, this has a time limit, and fails at once with no network.
        hub.HfApi(_mirror).model_info(model, timeout=_TIMEOUT_SECONDS)
        files = [file for file in _listed(model, commit) if file.name in names]
    except Exception as error:
        raise failure(model, error) from error
    if len(files) != len(names) or not all(_DIGEST.fullmatch(str(f.digest)) for f in files):
        raise DownloadError(f"The hub's list of files for {model} is malformed.")
    return Remote(model, commit, tuple(sorted(files, key=lambda file: file.size)), 0, pinned=True)


def _listed(repo: str, commit: str | None) -> list[RemoteFile]:
    return [
        RemoteFile(item.path, item.size, item.lfs.sha256 if item.lfs else item.blob_id)
        for item in hub.HfApi(_mirror).list_repo_tree(repo, revision=commit)
        if isinstance(item, hub.RepoFile)
    ]


def _checkpoint_files(repo: str, listed: list[RemoteFile]) -> list[RemoteFile]:
    files = [file for file in listed if _WANTED.fullmatch(file.name)]
    names = {file.name for file in files}
    if any(n.endswith(".safetensors") for n in names) and names >= {
        "config.json",
        "tokenizer.json",
    }:
        return files
    if quants := _quants(listed):
        raise ModelError(f"{repo} holds GGUF files. Name one as {repo}:QUANT, from {quants}.")
    raise ModelError(
        f"{repo} cannot be used: it needs safetensors weights, config.json and tokenizer.json, "
        "or a GGUF file. Pickled checkpoints are not read."
    )


def _gguf_file(repo: str, quant: str, listed: list[RemoteFile]) -> RemoteFile:
    """Where several fit, the longer names are variants of the shortest."""
    if fitting := [file for file in listed if holds_quant(file.name, quant)]:
        return min(fitting, key=lambda file: (len(file.name), file.name))
    raise ModelError(
        f"{repo} has no single GGUF file at {quant}. It has {_quants(listed) or 'none'}."
    )


def _quants(listed: list[RemoteFile]) -> str:
    names = (file.name.upper() for file in listed if _GGUF.fullmatch(file.name.upper()))
    return ", ".join(sorted({found[0] for name in names if (found := _QUANT_NAME.search(name))}))


def read_config(remote: Remote) -> dict[str, Any]:
    """The model's config.json, without storing anything."""
    with suppress(ValueError):
        config = json.loads(b"".join(stream(remote, "config.json", 0)))
        if isinstance(config, dict):
            return config
    raise ModelError(f"The config.json of {remote.model} is damaged.")


def stream(remote: Remote, name: str, start: int) -> Iterator[bytes]:
    """The bytes of a file from `start` on."""
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    url = hub.hf_hub_url(split_id(remote.model)[0], name, revision=remote.commit, endpoint=_mirror)
    headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    timeout = max(constants.HF_HUB_DOWNLOAD_TIMEOUT, _TIMEOUT_SECONDS)
    try:
        with hub.get_session().stream(
            "GET", url, headers=headers, timeout=timeout, follow_redirects=True
        ) as response:
            response.raise_for_status()
            skip = 0 if response.status_code == 206 else start  # A mirror may ignore the range.
            for chunk in response.iter_bytes():
                yield chunk[skip:]
                skip = max(0, skip - len(chunk))
    except Exception as error:
        raise failure(remote.model, error) from error
