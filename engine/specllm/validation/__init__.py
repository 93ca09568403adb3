"""The one place where a request is validated, whether it comes over HTTP or from Python.

Code further in trusts what has passed here. It refuses only what depends on the model, such as a
prompt that is longer than the context.
"""

from typing import Any

from specllm.validation.rules import RULES
from specllm.validation.shapes import check_shape
from specllm.validation.values import check_values


def validate(body: Any, schema_name: str) -> None:
    """Raise a RequestError that names the first fault in `body`, which is parsed JSON."""
    check_values(body)
    check_shape(body, schema_name)
    for rule in RULES.get(schema_name, ()):
        rule(body)
