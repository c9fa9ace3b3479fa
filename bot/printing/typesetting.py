"""Running Typst. It takes more memory for every line, so a long PDF is set in parts and bound."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rules.engine.people import named_in_json

if TYPE_CHECKING:
    import typst

Data = dict[str, object]
"""What a template reads, as JSON."""


class Typeset(NamedTuple):
    file: Path
    title: str
    pages: int
    has_cover: bool


def _compiler(template: str, data: Data, folder: Path) -> "typst.Compiler":
    """The template can read the files in `folder`."""
    import typst  # Tens of megabytes that the bot itself should not carry.

    for source in files("bot.printing").iterdir():
        if source.name.endswith(".typ"):
            (folder / source.name).write_bytes(source.read_bytes())
    text = named_in_json(json.dumps(data, ensure_ascii=False).encode()).decode()
    return typst.Compiler(folder / f"{template}.typ", sys_inputs={"data": text})


def png(template: str, data: Data, folder: Path) -> bytes:
    picture = _compiler(template, data, folder).compile(format="png", ppi=216)
    assert isinstance(picture, bytes)
    return picture


def _save(compiler: "typst.Compiler", pdf: Path, *, tags: bool) -> None:
    """Python writes the file, so that a full disk raises the error that it does anywhere else."""
    document = compiler.compile(pdf_tags=tags)
    assert isinstance(document, bytes)
    pdf.write_bytes(document)


def typeset(part: Path) -> Typeset:
    data, pdf = json.loads(part.read_bytes()), part.with_suffix(".pdf")
    compiler = _compiler(data["template"], data, part.parent)
    # Binding would drop the tags, which are for screen readers.
    _save(compiler, pdf, tags=data["whole"])
    pages = int(compiler.query("<pages>", field="value", one=True))
    return Typeset(pdf, data["title"], pages, data["items"][0]["type"] == "Cover")


def bind(parts: Sequence[Typeset]) -> Path:
    first, pdf = parts[0], parts[0].file.with_name("bound.pdf")
    listed = [{"file": part.file.name, "pages": part.pages} for part in parts]
    data: Data = {"title": first.title, "cover": first.has_cover, "parts": listed}
    _save(_compiler("bound", data, pdf.parent), pdf, tags=False)
    return pdf
