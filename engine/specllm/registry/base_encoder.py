"""Brings the reader's base encoder from the hub into memory."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from specllm import storage
from specllm.errors import CorruptFileError
from specllm.reader.base import FILES, Base, BaseName, convert
from specllm.registry import download, remote
from specllm.registry.data_folder import slug
from specllm.registry.library import Report, check_space, staged
from specllm.registry.rate_limits import patiently
from specllm.settings import MIB, Settings

_CONVERTED_BYTES = 140 * MIB


def converted_path(settings: Settings, base: BaseName) -> Path:
    return settings.weights_dir / f"{slug(f'{base.model}@{base.revision}')}.encoder"


def load_base(settings: Settings, base: BaseName, report: Report) -> Base:
    """Once it is converted, this needs neither the hub nor the download."""
    if (path := converted_path(settings, base)).exists():
        report("loading", 0)
        with suppress(CorruptFileError):
            return Base(path)
    folder = patiently(partial(_fetch, settings, base), report)
    convert(folder, path, staged(report, "converting"))
    if download.is_private(settings.data_dir) and download.is_claimed(base.model):
        storage.try_saving(partial(download.delete, base.model))
    report("loading", 0)
    return Base(path)


def _fetch(settings: Settings, base: BaseName, report: Report) -> Path:
    repo, needs = download.repo_dir(base.model), [(settings.weights_dir, _CONVERTED_BYTES)]
    folder = repo / "snapshots" / base.revision
    if all((folder / name).is_file() for name in FILES):
        check_space(base.model, needs)
        return folder
    report("downloading", 0)
    found = remote.describe_pinned(base.model, base.revision, FILES)
    left = max(0, found.nbytes - download.downloaded_bytes(base.model))
    check_space(base.model, [(download.cache_dir(), left), *needs])
    download.claim_if_new(repo, settings.data_dir)
    return download.download(found, staged(report, "downloading"))
