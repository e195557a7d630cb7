"""The first party on each side of a cause title, gathered a line at a time."""

import re

from nazeer.read.headers.fields import VERSUS, is_prose, joined
from nazeer.text import words

_ROLE = re.compile(
    r"""(?<![a-z])                      # as in: ...Appellant(s) / Accused No. 2
    (?: (?P<first>appell?ant|petitioner|applicant|plaintiff|complainant|revisionist|claimant)
        |respondent|defendant|opp(?:osite|\.)[ ]?part(?:y|ie)|non-applicant|contemnor|accused )
    (?: [ ]?[(\[]s[)\]] | /?s )?
    (?: [ /(-]{1,3} (?:accused|state\b|nos?\b|in\b|[a-z]{3,9}(?:ant|ent|er|iff)s?\b|\d) .{0,40} )?
    [\s.:)-]{0,5}$""",
    re.I | re.VERBOSE,
)
_VERSUS = re.compile(
    rf"(?i)[\W_]{{0,12}}(?:{words.VERSUS}|v ?e ?r ?s ?[ue] ?s)[\W_]{{0,12}}|a ?n ?d ?:"
)
_ADDRESS = re.compile(
    r",?\s(?:[sdwrc]/o|son of|wife of|daughter of|aged?\b|resident of|residing|having its"
    r"|rep(?:resented|\.)? by|occ(?:upation)?\b|\d{1,2}[.)]\s?(?=[a-z]))",
    re.I,
)
_LEADER = re.compile(r"…|\.{2,}|_{2,}|-{2,}| \. ")


class Parties:
    def __init__(self) -> None:
        self.sides: tuple[list[str], list[str]] = ([], [])
        self.second = False
        """Whether "versus" has been passed."""
        self.complete = False
        """Whether the name on the present side has ended."""

    @property
    def name(self) -> list[str]:
        return self.sides[self.second]

    def add(self, line: str) -> None:
        if not self.complete:
            self.name.append(line)

    def interrupt(self) -> None:
        """A formal line ends the second party's name, and shows that the first is yet to come."""
        if not self.second and not self.complete:
            self.name.clear()
        elif self.name:
            self.complete = True

    def take_mark(self, line: str, *, in_prose: bool) -> bool:
        """Take "versus", or a line that ends in a role such as "...Appellant"."""
        if _VERSUS.fullmatch(line) or (line.upper() == "AND" and self.complete and not self.second):
            if not self.second:
                self.second, self.complete = True, False
            return True
        role = _ROLE.search(line, max(len(line) - 70, 0)) if len(line) <= 200 else None
        if not role:
            return False
        name = line[: role.start()].rstrip()
        if (
            name
            and not _LEADER.search(f"{name[-4:]} ")
            and (in_prose or is_prose(line) or role[0].islower())
        ):
            return False
        if name or not line.endswith(":"):
            self.add(name)
            self.complete = True
        elif not self.second:
            # Kerala puts the role above the name.
            self.second, self.complete = not role["first"], False
            self.name.clear()
        return True

    def title(self) -> str | None:
        first, second = map(_first_name, self.sides)
        if not second and re.match(r"(?i)in\s+re\b", first):
            return first
        return joined(first, second)


def title_on_one_line(line: str) -> str | None:
    sides = VERSUS.split(line, 1)
    return joined(_first_name(sides[:1]), _first_name(sides[1:])) if len(sides) == 2 else line


def _first_name(side: list[str]) -> str:
    """Without its serial number, address or leader dots."""
    name = re.sub(r"^\(?1[.)]?\s+|^1\.", "", " ".join(side[:5]))[:400]
    return _LEADER.split(_ADDRESS.split(name, 1)[0], 1)[0].strip(" ,-:")
