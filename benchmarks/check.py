"""Scores the draft check on faults that are planted in drafts made from real judgments.

    python benchmarks/check.py COLLECTION [--seed N] [--part tuned|unseen] [--each N] [--errors]
    python benchmarks/check.py COLLECTION --drafts JUDGMENTS.jsonl.xz [--each N] [--errors]

The collection is as docs/citations.md describes. Its judgments are split in two by the hash of
their text, and the check's rules were written on the "tuned" half. Each draft has ten numbered
paragraphs, sound and faulty ones mixed. One is flagged if a problem falls in it: of the kind
planted, or for a sound one of any kind but a warning of later treatment.

Whose words a sentence is comes from plain signs here ("we hold", "I regret that I cannot agree"),
not from the tagger that the check uses. Overruled cases are those of labelled/treatment.csv,
on which the treatment rules were written, whatever the half.

With --drafts, whole judgments that the collection lacks are checked, and their alarms counted.
"""

import argparse
import csv
import json
import lzma
import random
import re
import time
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nazeer.collection import Collection
from nazeer.read.judgment import read_judgment
from nazeer.read.paragraphs import paragraphs
from nazeer.text.sentences import sentences

OWN_VIEW = re.compile(
    r"\b(?:[Ww]e (?:hold|are of (?:the )?(?:opinion|view))|[Ii]n our (?:view|op))"
)
DISSENT = re.compile(
    r"(?m)^(?!Per).{0,30}\bJ\.?,? ?\([Dd]issenting\)"
    r"|\bI (?:regret|am sorry|am unable)[^.]{0,60}agree[^.]{0,60}"
    r"\b(?:[bB]r[oe]th|colleague|majority)"
)
EXTRACT = re.compile(r"[^“”\n]{0,120}:-?\s“([^“”\n]{150,900})”")
LEADS = (
    "In {case}, this Court held that “{words}”",
    'In {case} it was observed: "{words}"',
    "“{words}” (see {case}).",
    "The law was settled in {case}. The Court held as under:-\n        {words}",
    "In {case}, the Court observed as follows:\n“{words}” (Emphasis Supplied)",
)
MENTIONS = ("Reliance is placed on {case}.", "See {case}.", "The point is covered by {case}.")
GIVEN = ("Harish", "Meenakshi", "Abdul", "Joginder", "Lalita", "Prakash", "Venkat", "Sunil")
FAMILY = ("Malhotra", "Deshpande", "Qureshi", "Nair", "Singh", "Kumar", "Banerjee", "Reddy")
STATES = ("Kerala", "Punjab", "Bihar", "Gujarat", "Assam", "Orissa")
OPPOSITES = {" not ": " ", " cannot ": " can ", " must ": " may ", " shall ": " may "}


class Item(NamedTuple):
    kind: str
    fault: str | None
    """The kind of problem that it should raise. None if it is sound."""
    text: str


class Source(NamedTuple):
    """A stored judgment, with a citation that it or citing courts give it."""

    title: str
    citation: str
    text: str
    body: int

    @property
    def case(self):
        return f"{self.title}, {self.citation}"


class Generator:
    def __init__(self, store, seed, part):
        self.store, self.rng = store, random.Random(seed)
        infos = store.doc_infos(store.docs("cases").tolist()).values()
        own = [x for x in infos if int(x.digest[-1], 16) % 2 == (part == "unseen")]
        self.infos = sorted((x for x in own if x.doc == x.original), key=lambda x: x.digest)
        self.ids = {info.document.id for info in own}

    def shuffled(self):
        for info in self.rng.sample(self.infos, len(self.infos)):
            yield info, self.store.texts([info.doc])[info.doc].decode()

    def sources(self, having=None):
        for info, text in self.shuffled():
            if (having and not having.search(text)) or " v" not in (info.header.title or ""):
                continue
            printed = Counter(info.header.citations * 4)
            for link in self.store.links_to([info.doc]):
                cite = self.store.parses([link.citing])[link.citing].cites[link.position]
                printed.update(cite.reference.citations)
            if printed and (best := printed.most_common(1)[0])[1] > 1:
                yield Source(info.header.title, best[0], text, info.document.body)

    def printed(self):
        """Cases as one judgment prints them, with a citation that two others give as well."""
        for info, text in self.shuffled():
            for link in self.store.links_from([info.doc])[:3]:
                cite = self.store.parses([info.doc])[info.doc].cites[link.position].reference
                words = " ".join(text[slice(*cite.spans[0])].split())
                is_whole = " v" in words.lower() and words[-1].isdigit()
                if is_whole and len(cite.citations) == 1 and self.is_usual(link, cite):
                    yield cite, words
                    break

    def is_usual(self, link, cite):
        if " v. " not in (cite.name or "") or not cite.citations:
            return False
        others = [x for x in self.store.links_to_authorities([link.authority])[:20] if x != link]
        parses = self.store.parses({each.citing for each in others})
        theirs = (parses[each.citing].cites[each.position].reference for each in others)
        return sum(cite.citations[0] in each.citations for each in theirs) >= 2

    def views(self, numbered=False):
        """Sentences in which a unanimous court gives its own view, with their paragraphs."""
        for source in self.sources():
            if "dissent" in source.text.lower():
                continue
            found = [
                (source, sentence, paragraph.number)
                for paragraph in paragraphs(source.text, source.body)[-12:]
                if (paragraph.number or "").isdecimal() or not numbered
                if not re.search('["“”]', paragraph.text)
                for sentence in sentences(paragraph.text)
                if OWN_VIEW.search(sentence) and is_quotable(sentence)
            ]
            if found:
                yield self.rng.choice(found)

    def extracts(self):
        """Words that a court quotes straight after citing a case whose text is not stored."""
        for info, text in self.shuffled():
            for link in self.store.links_from([info.doc]) if "“" in text else ():
                cite = self.store.parses([info.doc])[info.doc].cites[link.position].reference
                found = EXTRACT.match(text, cite.spans[0][1])
                words = [each for each in sentences(found[1] if found else "") if is_quotable(each)]
                if words and not link.cited and self.is_usual(link, cite):
                    yield f"{cite.name}, {cite.citations[0]}", self.rng.choice(words)
                    break

    def quoting(self, case, words):
        return self.rng.choice(LEADS).format(case=case, words=words)

    def citing(self, case):
        return self.rng.choice(MENTIONS).format(case=case)

    def person(self):
        return f"{self.rng.choice(GIVEN)} {self.rng.choice(FAMILY)}"

    def changed(self, words):
        for real, false in OPPOSITES.items():
            if real in words and self.rng.random() < 0.6:
                return words.replace(real, false, 1)
        parts = words.split()
        at = self.rng.choice([at for at, each in enumerate(parts) if each.isalpha()])
        parts[at] = self.rng.choice(["wholly", "unlawful", "seldom", "mandatory"])
        return " ".join(parts)

    def sound_printed_citation(self):
        return (self.citing(words) for _, words in self.printed())

    def sound_title_and_citation(self):
        return (self.citing(each.case) for each in self.sources())

    def sound_quotation(self):
        for source, words, _ in self.views():
            yield self.quoting(source.case, words)

    def sound_pinpoint(self):
        for source, words, number in self.views(numbered=True):
            yield self.quoting(f"{source.case}, para {number}", words)

    def sound_secondhand_quotation(self):
        return (self.quoting(case, words) for case, words in self.extracts())

    def invented_case(self):
        while True:
            pick = self.rng.randint
            citation = f"({pick(1975, 2020)}) {pick(1, 4)} SCC {pick(1, 800)}"
            yield self.citing(f"{self.person()} v. State of {self.rng.choice(STATES)}, {citation}")

    def swapped_party(self):
        """One side is another real case's, or another State."""
        cases = self.printed()
        for (cite, *_), (other, *_) in zip(cases, cases, strict=False):
            sides, side = cite.name.split(" v. ", 1), self.rng.randrange(2)
            new = other.name.split(" v. ", 1)[side]
            if sides[side].startswith("State of"):
                new = f"State of {self.rng.choice(STATES)}"
            if new[:12].lower() != sides[side][:12].lower():
                sides[side] = new
                yield self.citing(f"{' v. '.join(sides)}, {cite.citations[0]}")

    def wrong_page(self):
        for cite, *_ in self.printed():
            head, _, page = cite.citations[0].rpartition(" ")
            if page.isdecimal():
                page = int(page) + self.rng.choice([1, 2, 10, 27, 100])
                yield self.citing(f"{cite.name}, {head} {page}")

    def wrong_paragraph(self):
        for source, words, number in self.views(numbered=True):
            wrong = self.rng.choice([n for n in range(1, int(number) + 9) if n != int(number)])
            yield self.quoting(f"{source.case}, para {wrong}", words)

    def changed_word(self):
        return (self.quoting(x.case, self.changed(words)) for x, words, _ in self.views())

    def changed_word_secondhand(self):
        return (self.quoting(case, self.changed(words)) for case, words in self.extracts())

    def dissent_as_holding(self):
        """Up to three sentences from the opening pages of each dissent."""
        for source in self.sources(having=DISSENT):
            start = [*DISSENT.finditer(source.text)][-1].end()
            if "\nJUDGMENT:" in source.text[start:]:  # a headnote's account of it
                continue
            opening = sentences(source.text[start : start + 5000])[1:-1]
            found = [each for each in opening if is_quotable(each)]
            for words in self.rng.sample(found, min(len(found), 3)):
                yield self.quoting(source.case, words)

    def overruled_case(self):
        with (Path(__file__).parent / "labelled/treatment.csv").open(encoding="utf-8") as file:
            rows = [x for x in csv.DictReader(file) if x["bad_law"] == "yes" and x["citations"]]
        named = {f"{x['case']}, {x['citations'].split(';')[0]}": x["id"] for x in rows if x["case"]}
        return (self.citing(case) for case, id in named.items() if id in self.ids)


PLANTED = {
    "sound_printed_citation": None,
    "sound_title_and_citation": None,
    "sound_quotation": None,
    "sound_pinpoint": None,
    "sound_secondhand_quotation": None,
    "invented_case": "citation",
    "swapped_party": "citation",
    "wrong_page": "citation",
    "wrong_paragraph": "pinpoint",
    "changed_word": "quotation",
    "changed_word_secondhand": "quotation",
    "dissent_as_holding": "voice",
    "overruled_case": "standing",
}


def is_quotable(sentence):
    return 12 <= len(sentence.split()) <= 70 and not re.search(r'["“”\n]|\bvs?\b|supra', sentence)


def alarms(collection, items):
    """Each item with the problems that fall in it, when they are checked as one draft."""
    numbered = [f"{number}. {item.text}\n" for number, item in enumerate(items, 1)]
    problems, start = collection.check("".join(numbered), top=0).problems, 0
    for item, text in zip(items, numbered, strict=True):
        yield item, [each for each in problems if start <= each.start < start + len(text)]
        start += len(text)


def score(collection, asked):
    with collection.reading() as store:
        generator = Generator(store, asked.seed, asked.part)
        items = [
            Item(kind, fault, text)
            for kind, fault in PLANTED.items()
            for text in islice(getattr(generator, kind)(), asked.each)
        ]
    generator.rng.shuffle(items)
    flags = defaultdict(list)
    for at in range(0, len(items), 10):
        for item, problems in alarms(collection, items[at : at + 10]):
            kinds = {each.kind for each in problems}
            flagged = item.fault in kinds if item.fault else bool(kinds - {"standing"})
            for group in (item.kind, "ALL FAULTS" if item.fault else "ALL SOUND"):
                flags[group].append(flagged)
            if asked.errors and flagged != bool(item.fault):
                print(item.kind, repr(item.text), *(x.message for x in problems), sep="\n    ")
    for kind in (*PLANTED, "ALL SOUND", "ALL FAULTS"):
        found = flags[kind]
        share = sum(found) / max(len(found), 1)
        print(f"{kind.replace('_', ' '):28}{sum(found):5} of {len(found):4} flagged {share:7.1%}")


def count_alarms(collection, asked):
    with lzma.open(asked.drafts, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    counts, began = Counter(), time.process_time()
    for record in random.Random(asked.seed).sample(records, asked.each):
        text = read_judgment("", record["text"]).text
        checked = collection.check(text, top=0)
        counts.update(f"case {each.status}" for each in checked.cases)
        counts.update(f"quotation {each.verdict}" for each in checked.quotations)
        counts.update(f"provision {each.status}" for each in checked.provisions)
        counts.update(f"pinpoint {x.status}" for case in checked.cases for x in case.pinpoints)
        counts.update(f"problem to {each.level}: {each.kind}" for each in checked.problems)
        for each in checked.problems if asked.errors else ():
            lead = text[max(each.start - 150, 0) : each.start]
            print(record["id"], each.kind, each.level, repr(lead), repr(each.text), each.message)
    for name, number in sorted(counts.items()):
        print(f"{name:34}{number:6}")
    print(f"{(time.process_time() - began) / asked.each:.2f} CPU-seconds a draft")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("collection")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--part", choices=["tuned", "unseen"], default="unseen")
    parser.add_argument("--each", type=int, default=100, help="how many of each kind, at most")
    parser.add_argument("--drafts")
    parser.add_argument("--errors", action="store_true")
    asked = parser.parse_args()
    (count_alarms if asked.drafts else score)(Collection(asked.collection), asked)
