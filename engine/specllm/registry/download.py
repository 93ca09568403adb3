"""Checkpoints in the standard Hugging Face cache: find, download, delete.

huggingface_hub lists the files and makes the connections. Its own downloader throws away a
partial file, so the bytes are streamed here, where a download can resume after a restart.
"""

import hashlib
import json
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from filelock import FileLock, Timeout
from huggingface_hub import constants

from specllm.errors import DownloadError, ModelError, StorageError
from specllm.models.base import Progress
from specllm.registry.hub_errors import failure, gated

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_HUB_ID = re.compile(rf"(?:{_PART}/)?{_PART}", re.ASCII)
# Weights, settings and templates. Never code or pickles, and nothing from a subfolder.
_WANTED = re.compile(r"model[\w.-]*\.safetensors|\w[\w.-]*\.(json|jinja)", re.ASCII)
_DIGEST = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_CHUNK = 2**20
_TIMEOUT_SECONDS = 20
RETRY_SECONDS: tuple[float, ...] = (1, 2, 4)  # Pauses between attempts that brought nothing new.
_CLAIM = ".fetched-by-specllm"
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


def cache_dir() -> Path:
    return Path(constants.HF_HUB_CACHE)


def repo_dir(model: str) -> Path:
    if not is_hub_id(model):
        raise ModelError(f"{model!r} is neither a folder nor a hub ID such as owner/name.")
    return cache_dir() / f"models--{model.replace('/', '--')}"


def on_disk(model: str) -> Path | None:
    """The model's folder, if all of it has been downloaded. Never uses the network."""
    repo = repo_dir(model)
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        folder = repo / "snapshots" / (repo / "refs/main").read_text().strip()
        weights = {"model.safetensors"}
        if (index := folder / "model.safetensors.index.json").exists():
            weights = set(json.loads(index.read_bytes())["weight_map"].values())
        if all((folder / name).is_file() for name in ("config.json", "tokenizer.json", *weights)):
            return folder
    return None


def downloaded_bytes(model: str) -> int:
    """What a download of `model` would not have to fetch again."""
    total = 0
    for path in (repo_dir(model) / "blobs").glob("*"):
        with suppress(OSError):  # A running download renames files.
            total += path.stat().st_size
    return total


def describe(model: str) -> Remote:
    """Ask the hub for the model's files."""
    repo_dir(model)
    api = hub.HfApi(_mirror)
    try:
        info = api.model_info(model, timeout=_TIMEOUT_SECONDS)
        files = [
            RemoteFile(item.path, item.size, item.lfs.sha256 if item.lfs else item.blob_id)
            for item in api.list_repo_tree(model, revision=info.sha)
            if isinstance(item, hub.RepoFile) and _WANTED.fullmatch(item.path)
        ]
    except Exception as error:
        raise failure(model, error) from error
    if not all(_DIGEST.fullmatch(str(text)) for text in (info.sha, *(f.digest for f in files))):
        if info.gated:  # The hub masks the hashes of files that we may not have.
            raise gated(model)
        raise DownloadError(f"The hub's list of files for {model} is malformed.")
    weights = sum(file.size for file in files if file.name.endswith(".safetensors"))
    if not weights or not {"config.json", "tokenizer.json"} <= {file.name for file in files}:
        raise ModelError(
            f"{model} cannot be used: it needs safetensors weights, config.json and "
            "tokenizer.json. GGUF and pickled checkpoints are not read."
        )
    parameters = info.safetensors.total if info.safetensors else weights // 2
    return Remote(model, str(info.sha), tuple(sorted(files, key=lambda f: f.size)), parameters)


def read_config(remote: Remote) -> dict[str, Any]:
    """The model's config.json, without storing anything."""
    with suppress(ValueError):
        config = json.loads(b"".join(_stream(remote, "config.json", 0)))
        if isinstance(config, dict):
            return config
    raise ModelError(f"The config.json of {remote.model} is damaged.")


def download(remote: Remote, progress: Progress) -> Path:
    """Fetch what is missing, and return the model's folder. `progress` may raise to cancel."""
    repo = repo_dir(remote.model)
    folder = repo / "snapshots" / remote.commit
    done = 0
    try:
        for path in (folder, repo / "blobs", repo / "refs"):
            path.mkdir(parents=True, exist_ok=True)
        for file in remote.files:
            if not (folder / file.name).is_file():
                _fetch(remote, file, folder, lambda size: progress(done + size, remote.nbytes))  # noqa: B023
            done += file.size
            progress(done, remote.nbytes)
        (repo / "refs/main").write_text(remote.commit)
    except OSError as error:
        raise StorageError(f"Cannot write to {repo}: {error.strerror or error}.") from error
    return folder


def claim(repo: Path) -> None:
    """Mark a model's folder in the cache as one that no other program uses."""
    with suppress(OSError):  # The download is then kept.
        repo.mkdir(parents=True, exist_ok=True)
        (repo / _CLAIM).touch()


def is_claimed(model: str) -> bool:
    return (repo_dir(model) / _CLAIM).exists()


def is_private(data_dir: Path) -> bool:
    """Whether the cache is where the containers put it, and not linked to one elsewhere."""
    return cache_dir().resolve() == data_dir.resolve() / "huggingface/hub"


def delete(model: str) -> None:
    """Remove the model from the cache, partial files included."""
    repo = repo_dir(model)
    if not repo.exists():
        return
    try:
        # The library also knows of the files that it shares between models.
        cache = hub.scan_cache_dir(cache_dir())
        ours = [found for found in cache.repos if found.repo_path.name == repo.name]
        commits = {revision.commit_hash for found in ours for revision in found.revisions}
        others = {r.commit_hash for found in cache.repos - set(ours) for r in found.revisions}
        cache.delete_revisions(*commits - others).execute()
        if repo.exists():
            shutil.rmtree(repo)
    except OSError as error:
        raise StorageError(f"Cannot delete {repo}: {error.strerror or error}.") from error


def _fetch(remote: Remote, file: RemoteFile, folder: Path, report: Callable[[int], None]) -> None:
    """Put one verified file into `folder`, under the lock that huggingface_hub takes too."""
    repo = repo_dir(remote.model)
    blob = repo / "blobs" / file.digest
    lock = FileLock(cache_dir() / ".locks" / repo.name / f"{file.digest}.lock")
    while not lock.is_locked:
        report(0)
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        if not blob.is_file():
            partial = blob.with_suffix(".incomplete")
            _resume(remote, file, partial, report)
            if _digest(file, partial, report) != file.digest:
                partial.unlink()
                raise DownloadError(f"{file.name} of {remote.model} arrived damaged. Try again.")
            partial.replace(blob)
        link = folder / file.name
        link.unlink(missing_ok=True)
        try:
            link.symlink_to(Path("../../blobs") / blob.name)
        except OSError:  # exFAT and some network shares have no links.
            blob.replace(link)
    finally:
        lock.release()


def _resume(remote: Remote, file: RemoteFile, partial: Path, report: Callable[[int], None]) -> None:
    failures = 0
    with partial.open("ab") as output:
        while (start := output.tell()) < file.size:
            try:
                for chunk in _stream(remote, file.name, start):
                    output.write(chunk)
                    report(min(output.tell(), file.size))
                    if output.tell() > file.size:
                        return  # The digest will refuse it.
                if output.tell() < file.size:
                    raise DownloadError(f"The hub cut {file.name} of {remote.model} short.")
            except DownloadError as error:
                failures = 0 if output.tell() > start else failures
                if error.refused or error.wait or failures == len(RETRY_SECONDS):
                    raise
                time.sleep(RETRY_SECONDS[failures])
                failures += 1
                report(output.tell())


def _stream(remote: Remote, name: str, start: int) -> Iterator[bytes]:
    """The bytes of a file from `start` on."""
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    url = hub.hf_hub_url(remote.model, name, revision=remote.commit, endpoint=_mirror)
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


def _digest(file: RemoteFile, path: Path, report: Callable[[int], None]) -> str:
    large = len(file.digest) == 64
    digest = hashlib.sha256() if large else hashlib.sha1(b"blob %d\0" % file.size)
    with path.open("rb") as source:
        while chunk := source.read(_CHUNK):
            digest.update(chunk)
            report(file.size)
    return digest.hexdigest()
