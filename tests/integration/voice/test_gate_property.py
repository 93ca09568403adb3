"""Over random homes, users, settings and Plans, the gate allows nothing that the policy forbids."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random
from types import SimpleNamespace

from homeassistant.core import Context
from homeassistant.util import dt as dt_util

from custom_components.specllm.voice.check.gate import async_check
from custom_components.specllm.voice.check.policy import Policy
from custom_components.specllm.voice.context import TurnContext
from custom_components.specllm.voice.home.entities import Entity, Home, Place
from custom_components.specllm.voice.link.reader import Kinds
from custom_components.specllm.voice.thresholds import SURE, SURE_ENOUGH
from custom_components.specllm.voice.types import Caller, Condition, Note, Plan, Step, When

AGENT = "conversation.agent"
ROOMS = [Place(name, (name,)) for name in ("north", "south")]
# Each kind's domain, device class, states and actions.
KINDS = (
    ("light", "", ("on", "off"), ("turn_on", "turn_off")),
    ("lock", "", ("locked", "unlocked"), ("lock", "unlock")),
    *(("cover", each, ("open", "closed"), ("open", "close")) for each in ("garage", "blind", "")),
)
ACTIONS = {domain: actions for domain, _, _, actions in KINDS}
FLAGS = ("agreed", "matched", "indirect")


def make_home(hass, random):
    entities = []
    for at in range(8):
        domain, kind, states, _ = random.choice(KINDS)
        entities.append(Entity(f"{domain}.e{at}", (f"E{at}",), kind, random.choice(ROOMS)))
        state = random.choice((*states, *states, "unavailable"))
        hass.states.async_set(entities[-1].entity_id, state, {"device_class": kind or None})
    return entities


def make_plan(random, entities):
    def step():
        if random.random() < 0.2:
            return Step(random.choice(("forget", "remember")), record=Note(text="x"))
        entity = random.choice(entities)
        actions = ACTIONS[entity.domain if random.random() < 0.9 else "lock"]
        return Step(
            random.choice(actions),
            entity,
            places=tuple(random.sample(ROOMS, random.choice((0, 0, 1)))),
        )

    lights = tuple(each.entity_id for each in entities if each.domain == "light")[:2]
    due = dt_util.now() + timedelta(hours=random.choice((-1, 1, 1, 1)))
    chances = {
        "when": When(due, "", (1,) * (random.random() < 0.2)),
        "conditions": (Condition(lights, "on", of_all=random.random() < 0.5),) * bool(lights),
        "doubts": ("a doubt",),
        "phrase": "go",
        "lasts": 60,
        "confidence": random.random(),
    } | dict.fromkeys(FLAGS, True)
    steps = {each.key: each for each in (step() for _ in range(random.randint(1, 3)))}
    return Plan(
        tuple(steps.values()), **{k: v for k, v in chances.items() if random.random() < 0.2}
    )


def objections(hass, context, policy, rights, plan, step):
    """The policy, as the manual states it."""
    entity, key = step.entity, step.entity.entity_id if step.entity else AGENT
    is_door = entity and (entity.domain == "lock" or (entity.domain == "cover" and (
        entity.device_class == "garage" or not (entity.device_class or key in context.kinds.shades)
    )))  # fmt: skip
    opens = is_door and step.action in ("open", "unlock")
    reopens = is_door and plan.lasts and hass.states.get(key).state in ("open", "unlocked")
    is_named = plan.matched and entity and entity.is_door
    answers = [
        (all if each.of_all else any)(hass.states.is_state(e, "on") for e in each.entity_ids)
        for each in plan.conditions
    ]
    least = SURE_ENOUGH if plan.phrase or step.action == "remember" else SURE
    found = {
        "control": "assist" not in policy.apis,
        "rights": policy.is_gone or (policy.user and key not in rights),
        "exposure": entity and key not in context.home.by_id,
        "ability": entity and step.action not in ACTIONS[entity.domain],
        "place": step.places and entity.place not in step.places,
        "condition": not all(answers),
        "door later": (opens and plan.when) or reopens,
        "past": plan.when and plan.when.due < dt_util.now(),
    }
    if not plan.agreed:
        asks = plan.indirect or (policy.confirms_doors and not is_named)
        found |= {
            "door": opens and asks and not plan.phrase,
            "doubt": plan.doubts or plan.confidence < least,
            "several": sum(each.action == "forget" for each in plan.steps) > 1,
        }
    return [name for name, holds in found.items() if holds]


async def test_nothing_is_allowed_that_the_policy_forbids(hass):
    seen = Counter()
    for seed in range(3000):
        random = Random(seed)
        entities = make_home(hass, random)
        ids = [each.entity_id for each in entities]
        rights = set(random.sample([*ids, AGENT], 6))
        check = SimpleNamespace(
            check_entity=lambda key, to, rights=rights: to == "read" or key in rights
        )
        policy = Policy(
            random.choice((("assist",),) * 8 + ((), ("other",))),
            random.random() < 0.7,
            SimpleNamespace(permissions=check) if random.random() < 0.3 else None,
            random.random() < 0.05,
        )
        home, kinds = Home(entities[1:]), Kinds(shades=frozenset(random.sample(ids, 3)))
        empty, caller = SimpleNamespace(records={}), Caller(AGENT, "", "en")
        context = TurnContext(hass, Context(), caller, home, kinds, None, empty, empty)
        plan = make_plan(random, entities)
        verdict = await async_check(context, policy, plan)
        asked = [(plan, verdict.allowed)]
        if verdict.held:
            agreed = await async_check(context, policy, replace(verdict.held, agreed=True))
            asked.append((replace(plan, agreed=True), agreed.allowed))
        for wanted, allowed in asked:
            assert all(step in plan.steps for step in allowed.steps)
            assert not allowed.steps or (allowed.when, allowed.phrase) == (plan.when, plan.phrase)
            for step in plan.steps:
                found = objections(hass, context, policy, rights, wanted, step)
                assert not (found and step in allowed.steps), (seed, found)
                seen.update(found or ["allowed"] * (step in allowed.steps))
    assert len(seen) == 12 and min(seen.values()) > 20
