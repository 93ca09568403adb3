"""Checkpoints in the standard Hugging Face cache: find, download, delete.

The downloader of huggingface_hub throws away a partial file, so the bytes are stored here, where a
download can resume after a restart.
"""

import hashlib
import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import huggingface_hub as hub
from filelock import FileLock, Timeout
from huggingface_hub import constants

from specllm.errors import DownloadError, StorageError
from specllm.models.base import Progress
from specllm.registry.remote import Remote, RemoteFile, holds_quant, split_id, stream

_CHUNK = 2**20
RETRY_SECONDS: tuple[float, ...] = (1, 2, 4)  # Pauses between attempts that brought nothing new.
_CLAIM = ".fetched-by-specllm"


def cache_dir() -> Path:
    return Path(constants.HF_HUB_CACHE)


def repo_dir(model: str) -> Path:
    """All the GGUF files of a repository share it."""
    return cache_dir() / f"models--{split_id(model)[0].replace('/', '--')}"


def _gguf_files(model: str) -> list[Path]:
    quant, paths = split_id(model)[1], repo_dir(model).glob("snapshots/*/*")
    fitting = (path for path in paths if holds_quant(path.name, quant) and path.is_file())
    return sorted(fitting, key=lambda path: (len(path.name), path))


def _partial_suffix(model: str) -> str:
    quant = split_id(model)[1]
    return f".{quant}.incomplete" if quant else ".incomplete"


def _own_files(model: str) -> list[Path]:
    blobs = repo_dir(model) / "blobs"
    if not split_id(model)[1]:
        return list(blobs.glob("*"))
    return [*_gguf_files(model)[:1], *blobs.glob(f"*{_partial_suffix(model)}")]


def on_disk(model: str) -> Path | None:
    """The model's folder or GGUF file, if all of it has been downloaded. Uses no network."""
    if split_id(model)[1]:
        return next(iter(_gguf_files(model)), None)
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
    for path in _own_files(model):
        with suppress(OSError):  # A running download renames files.
            total += path.stat().st_size
    return total


def download(remote: Remote, progress: Progress) -> Path:
    """Fetch what is missing, and return what `on_disk` would. `progress` may raise to cancel."""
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
        if split_id(remote.model)[1]:  # `refs/main` may lead to a whole checkpoint, so it stays.
            return folder / remote.files[0].name
        if not remote.pinned:
            (repo / "refs/main").write_text(remote.commit)
    except OSError as error:
        raise StorageError(f"Cannot write to {repo}: {error.strerror or error}.") from error
    return folder


def claim(repo: Path) -> None:
    """Mark a model's folder in the cache as one that no other program uses."""
    with suppress(OSError):  # The download is then kept.
        repo.mkdir(parents=True, exist_ok=True)
        (repo / _CLAIM).touch()


def claim_if_new(repo: Path, data_dir: Path) -> None:
    if is_private(data_dir) and not repo.exists():
        claim(repo)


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
        if split_id(model)[1] and _delete_beside_others(model):
            return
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


def _delete_beside_others(model: str) -> bool:
    """Remove one GGUF file, unless it is all that its repository has here."""
    repo, own = repo_dir(model), set(_own_files(model))
    own |= {repo / "blobs" / path.readlink().name for path in own if path.is_symlink()}
    if own.issuperset((*repo.glob("snapshots/*/*"), *repo.glob("blobs/*"))):
        return False
    for path in own:
        path.unlink(missing_ok=True)
    return True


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
            partial = blob.with_suffix(_partial_suffix(remote.model))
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
                for chunk in stream(remote, file.name, start):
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


def _digest(file: RemoteFile, path: Path, report: Callable[[int], None]) -> str:
    large = len(file.digest) == 64
    digest = hashlib.sha256() if large else hashlib.sha1(b"blob %d\0" % file.size)
    with path.open("rb") as source:
        while chunk := source.read(_CHUNK):
            digest.update(chunk)
            report(file.size)
    return digest.hexdigest()
