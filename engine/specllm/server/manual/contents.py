"""Which documents and images make up the manual, and the name that each is served under."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
_OUTSIDE_DOCS = {
    "": "README.md",
    "app": "addon/DOCS.md",
    "security": "SECURITY.md",
    "contributing": "CONTRIBUTING.md",
    "changelog": "CHANGELOG.md",
    "licence": "LICENSE",
}


def documents_folder() -> Path:
    """A wheel carries a copy in the repository's layout. An editable install has the checkout."""
    copy = _HERE / "documents"
    return copy if copy.is_dir() else _HERE.parents[3]


def contents(folder: Path) -> dict[str, Path]:
    """Each file by its address under /manual/."""
    files = {name: folder / path for name, path in _OUTSIDE_DOCS.items()}
    files |= {path.stem: path for path in folder.glob("docs/*.md")}
    files |= {f"images/{path.name}": path for path in folder.glob("docs/images/*.png")}
    return {name: path for name, path in files.items() if path.is_file()}
