"""Which resident model answers a request, or why none can."""

from typing import NamedTuple

from specllm.errors import RequestError, error_code, error_text
from specllm.registry.resident import Resident
from specllm.runtime.jobs import Jobs
from specllm.runtime.residents import Residents, not_found

NOT_WANTED = (
    "This engine is set to run with no language model. Choose one in Home Assistant or the panel."
)


class ModelState(NamedTuple):
    """The status's fields of these names."""

    state: str
    error: str | None = None
    error_code: str | None = None
    model_wanted: bool = True


def model_state(residents: Residents, jobs: Jobs) -> ModelState:
    started = jobs.started  # These are read first, or a load could end unseen in between.
    loads = [job for job in jobs.all() if job.kind == "load"]
    loading = not started or any(job.running for job in loads)
    if residents.default:
        return ModelState("ready")
    if not residents.wants_a_model:
        return ModelState("ready", model_wanted=False)
    if loading:
        return ModelState("loading")
    if loads and (error := loads[-1].error):
        return ModelState("error", error_text(error), error_code(error))
    text = "No model is loaded. Choose one in Home Assistant or the panel."
    return ModelState("error", text, "no_model")


def find_model(residents: Residents, jobs: Jobs, name: str | None) -> Resident:
    """With no name, the default."""
    if resident := residents.models.get(name) if name else residents.default:
        return resident
    if name and (not jobs.started or jobs.running(name, "load")):
        raise RequestError(f"{name!r:.200} is still loading.", code="not_ready")
    if name:
        raise not_found(name, "is not loaded")
    if not (state := model_state(residents, jobs)).model_wanted:
        raise RequestError(NOT_WANTED, code="no_model")
    raise RequestError(state.error or "The model is still loading.", code="not_ready")
