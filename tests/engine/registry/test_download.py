import pytest
from huggingface_hub import try_to_load_from_cache

from specllm.errors import DownloadError, ModelError
from specllm.registry import download, remote

WEIGHTS = "model.safetensors"


def pull(progress=lambda done, total: None):
    return download.download(remote.describe("test/tiny"), progress)


def test_only_weights_json_and_templates_arrive_in_the_standard_cache(hub, tiny_folder):
    unwanted = ("modeling.py", "pytorch_model.bin", "onnx/model.json", "../escape.json")
    hub.add("test/tiny", tiny_folder, **dict.fromkeys((*unwanted, "chat_template.jinja"), b"x"))
    seen = []
    folder = pull(lambda done, total: seen.append(done / total))
    expected = {path.name for path in tiny_folder.iterdir()} | {"chat_template.jinja"}
    assert {path.name for path in folder.iterdir()} == expected
    assert seen == sorted(seen)
    assert seen[-1] == 1
    assert download.on_disk("test/tiny") == folder
    assert try_to_load_from_cache("test/tiny", WEIGHTS) == str(folder / WEIGHTS)


@pytest.mark.parametrize("ignore_ranges", [False, True])
def test_a_download_cut_at_60_percent_resumes(hub, tiny_folder, ignore_ranges):
    whole = (tiny_folder / WEIGHTS).read_bytes()
    hub.cut_at, hub.ignore_ranges = 0.6, ignore_ranges
    with pytest.raises(DownloadError, match="is kept"):
        pull()
    assert download.on_disk("test/tiny") is None
    hub.cut_at, hub.fetched = None, []
    assert (pull() / WEIGHTS).read_bytes() == whole
    assert hub.fetched == [(WEIGHTS, int(0.6 * len(whole)))]


def test_damaged_bytes_are_never_used(hub, tiny_folder):
    hub.damage = True
    with pytest.raises(DownloadError, match="damaged"):
        pull()
    hub.damage = False
    assert (pull() / WEIGHTS).read_bytes() == (tiny_folder / WEIGHTS).read_bytes()


def test_a_checkpoint_without_safetensors_is_named_as_such(hub):
    del hub.models["test/tiny"][WEIGHTS]
    with pytest.raises(ModelError, match="needs safetensors"):
        pull()


def test_deleting_leaves_other_models(hub, tiny_folder):
    hub.add("test/other", tiny_folder)
    other = download.download(remote.describe("test/other"), lambda done, total: None)
    pull()
    download.delete("test/tiny")
    assert not download.repo_dir("test/tiny").exists()
    assert download.on_disk("test/other") == other


@pytest.mark.parametrize("masks_hashes", [False, True])
def test_a_gated_model_says_so(hub, masks_hashes):
    hub.token, hub.masks_hashes = "secret", masks_hashes
    with pytest.raises(DownloadError, match="test/tiny is gated") as caught:
        pull()
    assert caught.value.refused


@pytest.mark.parametrize("path", ["test/tiny", WEIGHTS])
@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}, 1),
        ({"RateLimit": '"resolvers";r=0;t=55'}, 55),
        ({"Retry-After": "soon"}, 60),
        ({}, 60),
    ],
)
def test_a_rate_limit_gives_its_wait_and_is_not_asked_again_at_once(hub, path, headers, seconds):
    hub.refusals = [(path, 429, headers)]
    with pytest.raises(DownloadError, match="limiting") as caught:
        pull()
    assert (caught.value.wait, caught.value.refused) == (seconds, False)
