"""A header whose lines a copy has run together, as a web page's text or a table's cell may."""

import re

from nazeer.read.headers.fields import is_prose

_ROLE = r"(?:appell?ant|petitioner|applicant|plaintiff|complainant|respondent|defendant|accused)"
_CUE = re.compile(
    rf"court of india .{{0,30}}jurisdiction|{_ROLE}(?:/?s|\(s\))?\W{{1,4}}(?:versus|vs)\b"
    rf"|\d j u d g m| coram\b| before hon|^\W*(?:\d+ )?(?:in the [^.]{{0,30}}court"
    rf"|high court).{{150}}"
    rf"|(?:^|\d )petitioner: .*respondent:| between ?: ?.* and ?:"
)
_VERB = re.compile(r" (?:is|are|was|were|has|have|that|held) ")
_LINE_END = re.compile(
    rf"""(?x)
    (?: REPORTABLE | (?i: court[ ]of[ ]india | jurisdiction | \b(?:versus|vs\.|v/s\.?)-?
        | between:?
        | (?:\.\.|…)[ ]?{_ROLE}(?:/?s|\(s\))?\.? | \bof[ ]\d{{4}}(?-i:(?![ ][a-z])) )
      | \d{{4}}[)\]] | [ ]on[ ]\d\d?[ ][A-Z][a-z]{{2,8}},[ ]\d{{4}} | (?:AND|And)[ ]?:
      | [:][ ]?\d\d?[./-]\d\d?[./-]\d{{4}} | \bJJ\.
    )[ ]
    | [ ](?= -?(?i:versus|vs\.[ ]|(?-i:Vs)[ ]|v/s|coram\b|before[ ]hon|between[ ]?:|through[ ]?:
            | (?:equivalent[ ]citations|respondent
                |author|bench|petitioner|case[ ]no\.|citation|act|headnote):)
        | (?:DATED?|Dated?|RESERVED|Reserved|PRONOUNCED|Pronounced|Decided)\b(?<![a-z][ ]Dated)
        | (?:AND|And)[ ]?: | WITH[ ] | For[ ](?:the[ ])?(?i:{_ROLE}) | REPORTABLE
        | (?:IN[ ]THE|In[ ]The)[ ](?i:high|supreme|court)
        | (?i:(?:writ|criminal|civil|first|second)[ ](?:petition|appeal|revision)s?[ ]no)
        | (?<!OF[ ])(?:J[ ]?U[ ]?D[ ]?G[ ]?E?[ ]?M|O[ ]?R[ ]?D[ ]?E[ ]?R\b)
        | 1\.[ ][A-Z][a-z]*[ ][a-z] )
    """
)
_REASONS = re.compile(r"\n(?:J ?U ?D ?G ?E? ?M|O ?R ?D ?E ?R\b|HEADNOTE:)")


def is_run_on(line: str) -> bool:
    """Whether it has the marks of several lines of a header, before any sentence has begun."""
    cue = _CUE.search(line.lower()) if len(line) > 30 else None
    return bool(cue and not (is_prose(line) and _VERB.search(line, 0, max(cue.start(), 100))))


def with_line_ends(head: str) -> str:
    """Line ends take the place of spaces, so offsets hold. The reasons are left as they are."""
    parted = _LINE_END.sub(lambda match: f"{match[0][:-1]}\n", head)
    reasons = _REASONS.search(parted)
    return parted[: reasons.end()] + head[reasons.end() :] if reasons else parted
