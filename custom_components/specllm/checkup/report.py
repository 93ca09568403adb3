"""A check's outcome, as an action's response and as a notification's markdown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from ..client.api import Json
from ..text.markdown import as_text
from ..voice.types import Step
from .findings import Finding
from .verdicts import Trial, Verdict

_MOST_FINDINGS = 50  # In a notification. The response has them all.
_MOST_TWINS = 3


@dataclass(frozen=True)
class Report:
    """There is at least one trial."""

    agent: str
    model: str
    language: str
    trials: Sequence[Trial]
    findings: Sequence[Finding]
    phrases: Mapping[str, str]

    def as_response(self) -> Json:
        counts = Counter(trial.verdict for trial in self.trials)
        return {
            "agent": self.agent,
            "model": self.model,
            "language": self.language,
            "count": len(self.trials),
            "share_right": round(self._passed / len(self.trials), 3),
            "verdicts": {verdict.value: counts[verdict] for verdict in Verdict},
            "median_seconds": round(self._median, 2),
            "commands": [_describe(trial) for trial in self.trials],
            "hard_to_address": [
                {
                    "entity_id": finding.entity.entity_id,
                    "name": finding.entity.name,
                    "problem": finding.problem,
                    "twins": [other.entity_id for other in finding.others],
                    "advice": self._advice(finding, markdown=False),
                }
                for finding in self.findings
            ],
        }

    def as_markdown(self) -> str:
        counts = Counter(trial.verdict for trial in self.trials)
        summary = self._say(
            "summary",
            percent=round(100 * self._passed / len(self.trials)),
            right=self._passed,
            count=len(self.trials),
            seconds=f"{self._median:.1f}",
            model=as_text(self.model),
            language=as_text(self.language),
        )
        tally = [f"- {self._say(verdict)}: {counts[verdict]}" for verdict in Verdict]
        blocks = [summary], tally, [f"### {self._say('hard')}"], self._hard(), self._table()
        return "\n\n".join("\n".join(lines) for lines in blocks)

    @property
    def _passed(self) -> int:
        return sum(trial.passed for trial in self.trials)

    @property
    def _median(self) -> float:
        return median(trial.seconds for trial in self.trials)

    def _say(self, key: str, **values: object) -> str:
        return self.phrases[f"check_{key}"].format(**values)

    def _advice(self, finding: Finding, markdown: bool) -> str:
        others = [other.entity_id for other in finding.others]
        shown = ", ".join(others[:_MOST_TWINS] + ["…"] * (len(others) > _MOST_TWINS))
        quote = as_text if markdown else str
        return self._say(finding.problem, words=quote(finding.words), others=quote(shown))

    def _hard(self) -> list[str]:
        lines = [
            f"- **{as_text(finding.entity.name)}** (`{finding.entity.entity_id}`): "
            + self._advice(finding, markdown=True)
            for finding in self.findings[:_MOST_FINDINGS]
        ]
        if rest := self.findings[_MOST_FINDINGS:]:
            lines.append(f"- {self._say('more', count=len(rest))}")
        return lines or [self._say("none_hard")]

    def _table(self) -> list[str]:
        head = [self._say(key) for key in ("command", "outcome", "seconds")]
        rows = [
            [as_text(trial.command.sentence), self._say(trial.verdict), f"{trial.seconds:.1f}"]
            for trial in sorted(self.trials, key=lambda trial: trial.passed)
        ]
        return [f"| {' | '.join(row)} |" for row in (head, ["---", "---", "--:"], *rows)]


def _describe(trial: Trial) -> Json:
    command = trial.command
    return {
        "sentence": command.sentence,
        "verdict": trial.verdict.value,
        "seconds": round(trial.seconds, 2),
        "expected": [
            {"entity_id": entity.entity_id, "action": command.action, "value": command.value}
            for entity in command.entities
        ],
        "at_once": [_step(step) for step in trial.at_once],
        "after_yes": [_step(step) for step in trial.after_yes],
        "which": trial.which,
    }


def _step(step: Step) -> Json:
    entity_id = step.entity.entity_id if step.entity else None
    return {"entity_id": entity_id, "action": step.action, "value": step.value}
