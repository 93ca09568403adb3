"""Makes homes and cases of the orders that real people gave in MASSIVE's `dev` part."""

from pathlib import Path
from typing import Any

import yaml

from harness.homes import REAL
from reader_training.data.public import massive_rows


def write_homes(massive: Path, folder: Path) -> None:
    """A home for each language. MASSIVE's sentences are never kept in the project."""
    home, orders = (
        yaml.safe_load((REAL / name).read_bytes()) for name in ("home.yaml", "orders.yaml")
    )
    mistranslated = orders.pop("mistranslated")
    for column, locale in enumerate(home.pop("locales")):
        if not (path := massive / f"{locale}.jsonl.gz").exists():
            raise SystemExit(f"There is no {path}. Give the folder of MASSIVE's files.")
        said = {int(row["id"]): row["utt"] for row in massive_rows(path, "dev")}
        inventory = {key: [_named(item, column) for item in items] for key, items in home.items()}
        files: dict[str, Any] = {"_fixtures": inventory | {"language": locale[:2]}}
        for kind, groups in orders.items():
            tests = [
                group | {"sentences": [said[each]], "context_device": "satellite"}
                for group in groups
                for each in group["ids"]
                if each not in mistranslated.get(locale, ())
            ]
            files[kind] = {"tests": tests}
        (own := folder / f"real-{locale[:2]}").mkdir(parents=True)
        for name, content in files.items():
            (own / f"{name}.yaml").write_text(yaml.safe_dump(content))


def _named(item: dict[str, Any], column: int) -> dict[str, Any]:
    return item | {"name": item["name"][column]} if isinstance(item["name"], list) else item
