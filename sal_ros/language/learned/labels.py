"""What the learned reader can say of a line, and the plain English that each such clause is."""

from dataclasses import dataclass, field

from sal_ros.language.words import Words, spoken

ACTS = {
    "none": "",
    "pick": "pick up {things}",
    "put": "put {things} {place}",
    "swap": "swap {things}",
    "clear": "clear {things} off {source}",
    "off": "clear {things} off {source}",
    "unstack": "unstack {things}",
    "stack": "stack {things}",
    "never-move": "never move {things}",
    "never-put": "never put {things} {place}",
    "where": "where is {things}?",
    "what-at": "what is {place}?",
    "is-at": "is {things} {place}?",
    "colour-of": "what colour is {things}?",
    "count": "how many {things} are there {place}?",
    "exists": "is there {things}?",
    "empty": "is {things} empty?",
    "under": "what is under {things}?",
    "see": "what do you see?",
    "holding": "what are you holding?",
}
RELATIONS = {
    "none": "",
    "on": "on {marks}",
    "in": "in {marks}",
    "to": "to {marks}",
    "beside": "beside {marks}",
    "left-of": "to the left of {marks}",
    "right-of": "to the right of {marks}",
    "front-of": "in front of {marks}",
    "behind": "behind {marks}",
    "between": "between {marks}",
    "away": "in the bin",
    "down": "down",
}
ROLES = ("thing", "mark", "source", "except")
"""What is moved or asked about, where it goes, where it is taken from, and what is left out."""
MAX_CLAUSES = 3

HEADS = {
    "tag": 1 + 2 * len(ROLES),
    "clause": MAX_CLAUSES,
    "act": len(ACTS),
    "relation": len(RELATIONS),
}
"""How many scores of each kind the network gives a word. A tag is 0 outside any phrase, odd at the
first word of one, and even within it. The start of the line has the first clause's act too."""

_UNSAID = {"unstack": "everything", "never-put": "anything"}
_EVERYTHING = (("all",), ("it", "all"), ("all", "of", "it"), ("whatever", "is"), ("every", "thing"))


@dataclass
class Clause:
    act: str = "none"
    relation: str = "none"
    phrases: dict[str, list[Words]] = field(default_factory=lambda: {it: [] for it in ROLES})

    def english(self) -> str:
        """Empty if a phrase is missing that the act needs."""
        things, marks, source, spared = (
            " and ".join("everything" if it in _EVERYTHING else spoken(it) for it in phrases)
            for phrases in map(self.phrases.__getitem__, ROLES)
        )
        things = things or ("everything" if source else _UNSAID.get(self.act, ""))
        template, relation = ACTS[self.act], RELATIONS[self.relation]
        if "?" in template and self.relation == "to":
            relation = "at {marks}"
        place = relation.format(marks=marks) if marks or "{" not in relation else ""
        parts = {"things": things, "source": source, "place": place or self.act == "count"}
        if not all(part for name, part in parts.items() if f"{{{name}}}" in template):
            return ""
        if source and "{source}" not in template:
            things += f" from {source}"
        things += f" except {spared}" if spared else ""
        return template.format(things=things, place=place, source=source).replace(" ?", "?")
