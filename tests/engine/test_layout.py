"""The rules in docs/architecture.md that a tool can check."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import specllm

ROOT = Path(specllm.__file__).parent
LAYERS = [
    *("server", "runtime", "registry", "governor", "upstream"),
    *("chat", "reader", "decoding", "models", "kernels"),
]
TREES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_text())
    )
    for path in ROOT.rglob("*.py")
}


def imports(module):
    """Those inside functions count too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("specllm"):
            for name in node.names:
                yield inner if (inner := f"{node.module}.{name.name}") in TREES else node.module


def layer(module):
    package = f"{module}.".split(".")[1]
    return LAYERS.index(package) if package in LAYERS else None


def test_no_layer_imports_one_above_it():
    pairs = [(module, other) for module in TREES for other in imports(module)]
    ranked = [pair for pair in pairs if None not in map(layer, pair)]
    assert len(ranked) > 200
    assert [pair for pair in ranked if layer(pair[0]) > layer(pair[1])] == []


def test_imports_form_no_cycle():
    graph = {module: set(imports(module)) for module in TREES}
    assert set(TopologicalSorter(graph).static_order()) == set(TREES)


def test_no_two_classes_share_a_name():
    nodes = (node for tree in TREES.values() for node in tree.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
