"""What people say around a lesson or about the standing rules: "that's it", "undo that"."""

import re

from sal_ros.language.replies import is_never_mind
from sal_ros.language.words import Words, unpunctuated

_LEAD = (
    r"(?:(?:ok|okay|so|and|now|well|right|all right|alright|good|great|perfect|yes|yep|there|then"
    r"|please|robot|sal|hey|oh|oops|sorry|can you|could you|just|actually) )*"
)
_TAIL = r"(?: (?:now|please|thanks|thank you|robot|sal|then|well done|good job))*"
_ENDING = (
    r"(?:that|this) is (?:it|all(?: there is to it)?|everything|the (?:end|task|lot|last step))"
    r"|that was (?:it|all|the last step)|(?:that|this) is how (?:it is done|(?:you|to) do it)"
    r"|that is how (?:you|to) .+|that is the whole \w+|there you (?:go|have it)|voila|that does it"
    r"|that(?:'ll| will) do"
    r"|(?:(?:you are|we are|i am|it is|its|that is) )?(?:all )?(?:done|finished)"
    r"|(?:the )?end(?: of (?:the )?(?:lesson|task))?"
    r"|(?:the )?(?:lesson|task) (?:is )?(?:over|complete|done)"
)
_REMARK = r"(?:now )?(?:the|it|they|everything|you have)(?: .+)? (?:is|are|\w+ed)(?: .+)?"
_UNDO = (
    r"(?:no )?(?:(?:that is wrong|wrong|my mistake) )?(?:(?:undo|revert|reverse)"
    r"(?: (?:that|it|this)(?: step| one| move)?| (?:the|your|that) last (?:step|one|move))?"
    r"(?: too| again)?|take (?:that|the last)(?: step)? back|go back(?: a step| one step)?"
    r"|back up|scratch that|(?:that was|it was) (?:wrong|a mistake|the wrong \w+))"
)
_CALLING_OFF = r"(?:cancel|forget|drop|quit|leave) (?:the|this) (?:lesson|task)"
_SHOWING = (
    r"(?:no |wrong )?(?:(?:let me|i will|i'll|ill|i (?:want|would like|am going) to|can i|i can"
    r"|shall i) (?:show|teach) you(?: again| once more)?"
    r"(?: how| something(?: new)?| a new (?:task|trick|job))?"
    r"|(?:this|here) is how(?: it is done)?|watch(?: me| this)?|like this|learn(?: how)?)"
    r"(?: (?:to|you|called|what i mean by) (?P<task>.+?))?(?: again)?"
)
_RULES = (
    r"(?:(?:tell me )?(?:what|which) (?:are )?|(?:list|show|tell)(?: me)? "
    r"|do you have |are there )?(?:all )?(?:your |the |my |any )?(?:standing |current )?rules"
    r"(?: (?:do you (?:have|follow|know)|are(?: there| in force)?|have i (?:set|given you)"
    r"|did i (?:set|give you)))?|what is (?:forbidden|not allowed)"
    r"|what (?:are you (?:not allowed|forbidden) to|are not you allowed to"
    r"|must you (?:not|never)) do"
)
_WHOSE = (
    r"whose rule (?:is|was) (?:that|it|this)|who (?:set|made|gave you) (?:that|this|the) rule"
    r"|who (?:told you|said) (?:not to|never to|to never|you (?:can|must|may) not) (?P<deed>.+)"
)
_LIFTING = (
    r"(?:lift|forget(?: about)?|cancel|remove|drop|delete|revoke|scrap|clear|undo|withdraw"
    r"|never ?mind) (?:(?P<all>all(?: of)?(?: the| your| my)?(?: standing)? rules"
    r"|(?:the|your|my) rules|every rule)|(?:the |that |my |your )?(?:standing )?(?:rule|ban) "
    r"(?:number |about |on |for |against |that says |that |saying )?(?P<after>.+)"
    r"|(?:the )?(?P<before>.+?) (?:standing )?(?:rule|ban))"
)
_TASKS = (
    r"(?:what|which) (?:tasks|jobs|skills) (?:do you (?:know|have)|can you do|have you learn\w+)"
    r"|(?:list|show)(?: me)? (?:your |the |my )?(?:tasks|jobs|skills)"
)
_INSTRUCTION = re.compile(
    r"(?:(?:ok|okay|so|now|robot|from now on|,) )*(?:(?:when|whenever|if) i (?:say|tell you to"
    r"|ask you to)|to(?! (?:the|your|my|start|begin|finish)\b)) (?P<phrase>[^,.?]+) , "
    r"(?:you (?:should |must |have to |need to )?|i want you to )?(?P<meaning>[^?]+?)(?: \.)*"
)


def is_ending(words: Words) -> bool:
    """It may go on to say how things are: "that's it, the stool is clear"."""
    if {"?", "not", "but"}.intersection(words):
        return False
    praise = words[:2] == ("well", "done") and len(unpunctuated(words)) <= 3
    return not praise and bool(_whole(rf"(?:{_ENDING})(?: (?:{_ENDING}|{_REMARK}))?", words))


def is_undo(words: Words) -> bool:
    return bool(_whole(_UNDO, words)) and (words[-1] != "?" or "you" in words)


def is_calling_off(words: Words) -> bool:
    return bool(_whole(_CALLING_OFF, words)) or (is_never_mind(words) and not is_undo(words))


def offer_to_show(words: Words) -> Words | None:
    """The task of "let me show you how to clear the stool"; empty if it names none."""
    found = _whole(_SHOWING, words)
    return found and tuple((found["task"] or "").removeprefix("do it").split())


def instruction(words: Words) -> tuple[str, str] | None:
    """The phrase and its meaning in "to clear the stool, take ..." or "when I say go, put ..."."""
    found = _INSTRUCTION.fullmatch(" ".join(words))
    return found and (found["phrase"], found["meaning"])


def repeated_for(words: Words) -> str | None:
    """The "the cup" of "do the same with the cup"."""
    found = _whole(
        r"(?:do )?(?:(?:the )?same(?: thing)?|again) (?:with|for|to) (?P<thing>.+?)", words
    )
    return found["thing"] if found and (words[-1] != "?" or "you" in words) else None


def sequel(words: Words) -> str | None:
    """The "the cup" of "and the cup too" or "now the cup"."""
    found = re.fullmatch(
        r"(?:(?:ok|okay|good|great|thanks) )*(?:(?:(?:and|now|then|next|also) )+(the .+?)"
        r"(?: too| as well| next)?|(the .+) (?:too|as well|next))(?: please)?",
        " ".join(unpunctuated(words)[:30]),
    )
    return found[1] or found[2] if found and "?" not in words else None


def asks_for_rules(words: Words) -> bool:
    return bool(_whole(_RULES, words))


def rule_asked_about(words: Words) -> str | None:
    """The deed of "who told you not to move the tire?"; empty for "whose rule is that?"."""
    found = _whole(_WHOSE, words)
    return found and (found["deed"] or "")


def asks_for_tasks(words: Words) -> bool:
    return bool(_whole(_TASKS, words))


def rule_to_lift(words: Words) -> str | None:
    """`all`, or the words that say which: "2", "that", "the tire"."""
    found = _whole(_LIFTING, words)
    return found and ("all" if found["all"] else found["after"] or found["before"])


def phrase_asked_about(words: Words) -> str | None:
    """The "stow" of "what does stow mean?"."""
    found = _whole(r"what does (?!that|it|this)(?:the word )?(?P<phrase>.+) mean", words)
    return found and found["phrase"]


def _whole(wording: str, words: Words) -> re.Match[str] | None:
    return re.fullmatch(f"{_LEAD}(?:{wording}){_TAIL}", " ".join(unpunctuated(words)[:60]))
