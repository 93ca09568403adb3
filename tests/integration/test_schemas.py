"""A task's schema leaves the model no key that Home Assistant would then refuse."""

from custom_components.specllm.agents.schemas import closed


def test_objects_with_listed_keys_are_closed_at_every_depth():
    row, free = {"properties": {"a": {}}}, {"properties": {"a": {}}, "additionalProperties": True}
    schema = closed(
        {"properties": {"rows": {"items": row}, "free": free, "any": {"type": "object"}}}
    )
    assert schema["additionalProperties"] is False
    assert schema["properties"] == {
        "rows": {"items": row | {"additionalProperties": False}},
        "free": free,
        "any": {"type": "object"},
    }
