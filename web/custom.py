"""A publisher's own style, icon and pieces of the page. The site keeps a copy for later runs."""

import os
from pathlib import Path
from xml.etree import ElementTree

from ..engine.errors import GameFileError, OptionError, quoted
from ..engine.formats.decoding import MAX_FILE_SIZE, decoded
from ..puzzles.day_folder import start_of

NAMES = ("style.css", "icon.svg", "head.html", "footer.html", "icon.png", "preview.png")
KEPT_IN = "app/custom"
_PNG = b"\x89PNG\r\n\x1a\n"


def given_files(folder: str | os.PathLike[str]) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, with any text as UTF-8; and the folder's other names."""
    if not os.fspath(folder) or not Path(folder).is_dir():
        raise OptionError(f"custom must name a folder, not {quoted(os.fspath(folder))}")
    files, others = {}, []
    for path in sorted(Path(folder).iterdir()):
        if (name := path.name.lower()) in files:
            raise OptionError(f"{quoted(str(folder))} has {name} twice; remove one")
        if name in NAMES:
            files[name] = _checked(path)
        elif not name.startswith("."):
            others.append(path.name)
    return files, others


def kept_files(site: Path) -> dict[str, bytes]:
    return given_files(site / KEPT_IN)[0] if (site / KEPT_IN).is_dir() else {}


def _checked(path: Path) -> bytes:
    content, kind = start_of(path, MAX_FILE_SIZE + 1), path.suffix.lower()
    if not path.is_file():
        raise OptionError(f"the custom {path.name} is not a file")
    if len(content) > MAX_FILE_SIZE:
        raise OptionError(f"the custom {path.name} is over 1 MB, which is the limit")
    if kind == ".png":
        if not content.startswith(_PNG):
            raise OptionError(f"the custom {path.name} is not a PNG picture")
        return content
    if kind == ".svg":
        _check_svg(path, content)
        return content
    try:
        return decoded(content, path.name).encode()
    except GameFileError as error:
        raise OptionError(str(error)) from None


def _check_svg(path: Path, content: bytes) -> None:
    """A browser draws nothing for an SVG that is not well-formed, or that has no namespace."""
    try:
        if ElementTree.fromstring(content).tag == "{http://www.w3.org/2000/svg}svg":
            return
        fault = 'it must start with <svg xmlns="http://www.w3.org/2000/svg"'
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        fault = str(error)
    raise OptionError(f"the custom {path.name} is not an SVG picture: {fault}")
