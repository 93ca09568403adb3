"""Runs one check at a time, and tells of it in a notification."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util.hass_dict import HassKey

from ..client.exceptions import SpecLLMError, refusal
from ..client.jobs import async_load_model
from ..const import DEFAULT_MODEL, DOMAIN, LOGGER
from ..coordinator import SpecLLMConfigEntry, SpecLLMCoordinator
from ..needs import Stage
from ..text.markdown import as_text
from ..text.phrases import async_phrases
from .commands import MOST_COMMANDS, make_commands
from .findings import find_problems
from .report import Report
from .subject import Subject, async_find_subject
from .verdicts import Trial

_RUNNING: HassKey[asyncio.Task[Report]] = HassKey(f"{DOMAIN}_check")
_PROGRESS_EVERY = 10
_ON_ITS_WAY = (Stage.DOWNLOADING, Stage.CONVERTING, Stage.LOADING)


@callback
def async_start_check(
    hass: HomeAssistant,
    entry: SpecLLMConfigEntry,
    subject: Subject,
    count: int = MOST_COMMANDS,
    notify: bool = True,
) -> asyncio.Task[Report]:
    """The task belongs to the entry, so unloading that cancels it."""
    if _RUNNING in hass.data:
        raise refusal("check_running")

    def finish(task: asyncio.Task[Report]) -> None:
        del hass.data[_RUNNING]
        # After a button's press, nothing else would ever see the error.
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, HomeAssistantError):
            LOGGER.error("The check of the home failed", exc_info=error)

    work = _check_aloud(hass, entry, subject, count) if notify else _check(hass, subject, count)
    task = hass.data[_RUNNING] = entry.async_create_background_task(hass, work, "specllm check")
    task.add_done_callback(finish)
    return task


async def async_check_or_explain(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, model: str | None = None
) -> None:
    """For a dialog that is closing, and so cannot show why a check does not start."""
    try:
        if entry.state is not ConfigEntryState.LOADED:
            raise refusal("check_no_agent")
        async_start_check(hass, entry, await async_find_subject(hass, entry, model=model))
    except HomeAssistantError as err:
        await _notify_failure(hass, entry, err)


@callback
def async_check_after_load(hass: HomeAssistant, entry: SpecLLMConfigEntry, model: str) -> None:
    """Check a new default model once it is there, whether or not its dialog is still open."""

    async def wait_and_check() -> None:
        try:  # This joins the load that is under way.
            await async_load_model(entry.runtime_data.client, model, default=True)
        except SpecLLMError as err:
            await _notify_failure(hass, entry, err)
        else:
            await async_check_or_explain(hass, entry, DEFAULT_MODEL)

    if entry.state is ConfigEntryState.LOADED:
        entry.async_create_background_task(hass, wait_and_check(), "specllm check")
    else:
        hass.async_create_task(_notify_failure(hass, entry, refusal("check_no_agent")))


async def async_await_check(task: asyncio.Task[Report]) -> Report:
    """A caller that gives up takes the check with it. One that is left waiting gets an error."""
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
    if task.cancelled():
        raise HomeAssistantError(translation_domain=DOMAIN, translation_key="check_cancelled")
    return task.result()


async def _check(
    hass: HomeAssistant,
    subject: Subject,
    count: int,
    on_progress: Callable[[int, int], None] = lambda done, count: None,
) -> Report:
    agent, home, language = subject.agent, subject.home, subject.language
    commands = await hass.async_add_executor_job(
        make_commands, home, subject.limits, language, count
    )
    if not commands:
        raise refusal("check_no_commands", language=language)
    await _await_reader(agent.coordinator)
    # A cold model must first read the home, which is not timed. The last command serves for that,
    # as the engine would answer the first from its cache if it came twice in a row.
    await agent.async_rehearse(commands[-1].sentence, language, subject.override)
    trials: list[Trial] = []
    for command in commands:
        if len(trials) % _PROGRESS_EVERY == 0:
            on_progress(len(trials), len(commands))
        start = monotonic()
        rehearsal = await agent.async_rehearse(command.sentence, language, subject.override)
        trials.append(Trial(command, rehearsal, monotonic() - start))
    findings = await hass.async_add_executor_job(find_problems, home, trials)
    phrases = await async_phrases(hass)
    return Report(agent.entity_id, subject.model, language, trials, findings, phrases)


async def _await_reader(coordinator: SpecLLMCoordinator) -> None:
    """At set-up the reader may still be on its way, and a check without it would mislead."""
    changed = asyncio.Event()
    stop_listening = coordinator.async_add_listener(changed.set)
    try:
        while coordinator.compatible and coordinator.data["reader"]["state"] in _ON_ITS_WAY:
            await changed.wait()
            changed.clear()
    finally:
        stop_listening()


async def _check_aloud(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, subject: Subject, count: int
) -> Report:
    phrases = await async_phrases(hass)
    notify = partial(_notify, hass, entry, phrases)

    def on_progress(done: int, count: int) -> None:
        notify(phrases["check_progress"].format(done=done, count=count))

    notify(phrases["check_starting"])
    try:
        report = await _check(hass, subject, count, on_progress)
    except asyncio.CancelledError:
        notify(phrases["check_stopped"])
        raise
    except Exception as err:
        await _notify_failure(hass, entry, err)
        raise
    notify(report.as_markdown())
    return report


async def _notify_failure(hass: HomeAssistant, entry: SpecLLMConfigEntry, err: Exception) -> None:
    phrases, detail = await async_phrases(hass), as_text(await _explain(hass, err))
    _notify(hass, entry, phrases, phrases["check_broke"].format(detail=detail))


def _notify(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, phrases: dict[str, str], message: str
) -> None:
    title = phrases["check_title"].format(name=entry.title)
    persistent_notification.async_create(hass, message, title, f"{DOMAIN}_{entry.entry_id}_check")


async def _explain(hass: HomeAssistant, err: Exception) -> str:
    """An error's own text is always English."""
    if isinstance(err, HomeAssistantError) and err.translation_domain == DOMAIN:
        texts = await async_get_translations(hass, hass.config.language, "exceptions", [DOMAIN])
        text = texts[f"component.{DOMAIN}.exceptions.{err.translation_key}.message"]
        return text.format(**err.translation_placeholders or {})
    return str(err) or type(err).__name__
