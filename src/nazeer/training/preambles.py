"""The preambles that OpenNyAI's annotators labelled for Kalamkar et al., NLLP 2022."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from nazeer.errors import ReadError

_CLINGS_LEFT = re.compile(r"[.,:;)\]/]|'[Ss]")


class Entity(NamedTuple):
    label: str
    start: int
    end: int


class Preamble(NamedTuple):
    rows: list[tuple[str, str]]
    """Each token and its BIO tag. A token of white space has a tab for each line break."""
    set_aside: bool
    """A quarter, by hash, are never trained on."""

    def rendered(self, *, lines: bool = True, spaced: bool = False) -> tuple[str, list[Entity]]:
        """As text: with or without line breaks, and with or without a space round every token."""
        text, entities = "", list[Entity]()
        for token, tag in self.rows:
            if not token.strip():
                text += "\n" if lines and "\t" in token else " "
                continue
            clings = text[-1:] in "([/" or _CLINGS_LEFT.fullmatch(token)
            text += "" if not text or text[-1].isspace() or (clings and not spaced) else " "
            start, text = len(text), text + token
            if tag.startswith("I-") and entities:
                entities[-1] = entities[-1]._replace(end=len(text))
            elif tag != "O":
                entities.append(Entity(tag[2:], start, len(text)))
        return text, entities


def read_preambles(path: Path) -> list[Preamble]:
    """From PREAMBLE_BIO.txt: a token, a tab and a tag on each line, and a blank line after each."""
    preambles = []
    for block in path.read_bytes().decode("utf-8", "replace").strip("\n").split("\n\n"):
        rows = [line.rpartition("\t")[::2] for line in block.split("\n")]
        if not all(re.fullmatch(r"O|[BI]-[A-Z_]+", tag) for _, tag in rows):
            raise ReadError(f"{path}: each line should be a token, a tab and a BIO tag")
        preambles.append(Preamble(rows, hashlib.sha256(block.encode()).digest()[-1] % 4 == 0))
    return preambles
