"""A proposal as the model is asked about it for a second opinion."""

from ..actions import LEVELS
from ..home import Entity
from ..kinds import kind_of
from ..plan import EVERYWHERE, Condition, Plan
from ..recall.text import contains
from .proposals import Proposal

_ORDERS = {
    "level": "set {names} to {value}",
    "higher": "turn up {names}",
    "lower": "turn down {names}",
    "maximum": "set {names} to the maximum",
    "minimum": "set {names} to the minimum",
    "option": "set {names} to {value}",
    "color": "make {names} {value}",
    "heat": "set {names} to heat",
    "cool": "set {names} to cool",
    "next": "skip a track on {names}",
    "previous": "go back a track on {names}",
    "docked": "send {names} to its base",
    "add": "add {value} to {names}",
    "done": "check off {value} on {names}",
    "remove": "remove {value} from {names}",
}


def in_english(plan: Plan, proposal: Proposal) -> str:
    step = proposal.steps[0]
    verb = step.action.name.replace("_", " ")
    if step.call:
        return f"{verb} {step.entity.name if step.entity else ''}".strip()
    assert step.entity
    values = dict.fromkeys(
        f"{s.value:g}" if isinstance(s.value, float) else str(s.value) for s in proposal.steps
    )
    value = ", ".join(values) + (LEVELS[step.entity.domain].unit if step.goal == "level" else "")
    form = "" if verb in ("open", "close") else _ORDERS.get(step.goal)
    form = form or verb + " {names}"
    order = form.format(names=_names(proposal), value=value)
    if step.goal in ("higher", "lower") and step.value:
        order += f" by {value}"
    if proposal.kept:
        order += f", but not {', '.join(entity.name for entity in proposal.kept[:3])}"
    return order + "".join(f", if {_condition(each)}," for each in plan.conditions)


def _names(proposal: Proposal) -> str:
    match, entities = proposal.found, proposal.entities
    assert match
    if not match.group:
        return _described(entities[0])
    kinds = {kind_of(entity) for entity in match.entities}
    what = f"the {min(kinds).replace('lock', 'door')}s" if len(kinds) == 1 else "everything"
    if match.by != "kind":
        return " and ".join(f"{entity.area} {entity.name}".strip() for entity in entities[:4])
    return f"{what} in {'the whole home' if match.place in ('', EVERYWHERE) else match.place}"


def _described(entity: Entity) -> str:
    kind, names = kind_of(entity), " or ".join(entity.names[:2])
    return names if kind == "switch" or contains(names, kind) else f"{names} ({kind})"


def _condition(condition: Condition) -> str:
    return f"{condition.target.name} is {condition.state}".strip()
