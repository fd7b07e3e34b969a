"""Finds what a message does besides naming conditions: it greets, points at a card, asks about it, or wants more."""

from chat.builtin.lexicon import EVENT_WORDS, is_content
from chat.builtin.request import Aspect, Pleasantry, Request
from chat.builtin.sentence import Sentence, pattern

_END = r"(?= [.,?!]|$)"
_IT = rf"(?:it|they|the (?:\d+th|last) 1|(?:this|that|these|those|the)(?: 1| event| ones| events|{_END}))"
_ON_OFFER = r"(?: (?:do you (?:have|cover|list)|have you got|are there|are available))?(?: \W)?$"

_PLEASANTRIES: dict[Pleasantry, str] = {
    "greeting": "hi|hello|hey|hiya|howdy|greetings|(?:^|(?<=[.,!] ))good (?:morning|afternoon|evening|day)"
    "|how are you(?: doing)?(?: today)?",
    "help": r"^help(?: me)?(?: \W)?$|what (?:can|do) you do|how (?:does this|do you) work|who are you|what are you"
    "|what can i ask(?: you)?|are you (?:an? )?(?:real|human|bot|robot|ai|person)(?: person)?",
    "thanks": "thanks?(?: you)?|thx|cheers|ty|much appreciated",
    "goodbye": "(?:good)?bye|see (?:you|ya)(?: later)?|^good night|thats (?:all|it)(?: for (?:now|today))?"
    "|that (?:is|will be) all|nothing else|have a (?:good|nice|great) (?:day|1|night|evening)",
    "other business": "(?:^|an? |my )refund|(?:cancel|change) my (?:booking|tickets?|order|reservation)"
    "|(?:talk|speak) (?:to|with) (?:an? )?(?:real )?(?:human|person|someone|somebody)|what(?:s| is) the weather",
    "tags": f"(?:what|which) (?:categories|topics|tags|(?:kinds?|types?|sorts?) of events){_ON_OFFER}",
    "cities": f"(?:what|which) (?:cities|towns|places|locations){_ON_OFFER}",
}
_ASPECTS: dict[Aspect, str] = {
    "when": "when|whens|(?:what|which) (?:time|days?|dates?)|(?:start|starting|end) time|how long|other dates"
    "|the (?:time|date)",
    "where": f"where|wheres|add?ress?|(?:the|what|which) (?:venue|location)|how (?:do|can) (?:i|we) get there"
    f"|directions|(?:is|are) {_IT} (?:online|in person)",
    "access": f"(?:is|are) {_IT} (?:(?:wheelchair )?accessible|step free)",
    "price": f"how much|how expensive|prices?|(?<!low )(?<!no )costs?(?! nothing| anything| money)"
    f"|(?:is|are) {_IT} free|entry fee",
    "booking": f"(?:to|i|we|you) (?:book|register|sign up|reserve)|book (?:{_IT}|me|tickets?)|booking|sold out"
    "|(?:buy|get|purchase|any) (?:\\S+ )?tickets?|(?:the|a) (?:link|website|url)",
    "organiser": "who(?:s| is)? (?:organi[sz](?:es|ing|ed)|runs|running|hosts|hosting|behind)|organi[sz]ers?|contact",
    "age": f"(?:is|are) {_IT} (?:\\S+ )?for (?:kids|children)|age (?:limit|range|restriction)s?|how old|what ages?",
    "about": f"tell me more|more (?:about|on|info|information|details?)|details?|describe|description|tell me about"
    f"|what(?:s| is) {_IT}(?: about)?|what (?:kind|type|sort) of (?:event|category) is",
}
_POSITION = pattern(
    rf"(?:the )?(\d\d?th|last|final|top) (?:1|event|result|option|card)|(?:number|option|result) (\d\d?)"
    rf"|^(?:the )?(\d\d?)(?: \W)?$|(?<!on )(?<!for )the (\d\d?th|last)(?: (?:and|or) (?:the )?\dth)?{_END}"
)
_NEIGHBOUR = pattern(f"the 1 (after|before)(?: that| it| this)?{_END}|the previous (?:1|event){_END}")
_THAT = pattern(
    f"(?:is|does|do|did|will|would|are|can|about|for|book|whens|wheres|whats) {_IT}|(?:this|that) (?:1|event)|get there"
)
_MORE = pattern(
    "(?<!tell me )more(?! (?:about|on|info|information|details?|like|than|of an?|into|interested))|else|others?|another"
    f"|different|additional|alternatives?|keep (?:looking|going|searching)|^(?:go on|continue|next){_END}|next page"
    f"|(?<!is the )next (?:1|ones|few|10){_END}|the rest{_END}"
)
_BROADEN = pattern("(?:what|how) about|instead|in general|all|any (?:kind|type|sort) of")
_NARROW = pattern("^(?:only|just)|(?:only|just) (?:the|those|show)|only$|of (?:those|these|them)|narrow|ones")
_FOLLOW = pattern("^(?:and|or|but|ok|okay|yes|yeah|sure|well|now|then)|also|too|same|there$|still|actually")
_ANYTHING = pattern("^(?:so )?what(?:s| is) (?:on|happening|going on)")
_OTHER_QUESTION = pattern(
    "^(?:why|who|whos|how(?! about)|what(?:s| is| was| does| do)|(?:is|was|does|did)(?! there)|write|explain|translate)"
)
_WHO = pattern("who|whos|whose")
_LOOKING = pattern(
    "find|search|look(?:ing)?|show|list|suggest|recommend|bored|happening|going on|whats (?:on|up|new|good)|coming up"
    "|to do|(?:can|should) (?:i|we) (?:do|go|see)|do you have|have you got|upcoming|surprise me"
)


def read_intents(sentence: Sentence, request: Request) -> None:
    for name, phrase in _PLEASANTRY_PATTERNS.items():
        if sentence.take_all(phrase, "intent"):
            request.pleasantry = name
    request.wants_events = sentence.has(_LOOKING) or any(word.key in EVENT_WORDS for word in sentence.words)
    request.wants_more = sentence.has(_MORE)
    request.points_back = sentence.has(_THAT)
    request.asks_whats_on = sentence.has(_ANYTHING)
    request.is_other_question = sentence.has(_OTHER_QUESTION)
    request.is_doubtful |= sentence.has(_WHO)
    if sentence.has(_NARROW):
        request.manner = "narrow"
    elif sentence.has(_BROADEN):
        request.manner = "broaden"
    elif request.wants_more or sentence.has(_FOLLOW):
        request.manner = "follow"


def read_references(sentence: Sentence, request: Request) -> None:
    found = [(span, name) for name, phrase in _ASPECT_PATTERNS.items() for _, span in sentence.find(phrase)]
    request.aspects = list(dict.fromkeys(name for _, name in sorted(found, key=lambda each: each[0].start)))
    for match, span in sentence.find(_POSITION):
        nth = next(filter(None, match.groups()))
        # "The 3rd" alone is a day of the month, and "the third" is a card.
        in_digits = sentence.words[span.stop - 1].text[0].isdigit()
        if match[4] and ((in_digits and not request.aspects) or is_content(sentence.key(span.start - 1))):
            continue
        request.position = {"last": -1, "final": -1, "top": 0}.get(nth) if nth.isalpha() else _index(nth)
        sentence.take(span, "intent")
    if neighbour := sentence.take_all(_NEIGHBOUR, "intent"):
        request.step = 1 if neighbour[1] == "after" else -1
    for span, _ in found:
        sentence.take(span, "intent")


def _index(nth: str) -> int:
    return max(int(nth.removesuffix("th")), 1) - 1


_PLEASANTRY_PATTERNS = {name: pattern(source) for name, source in _PLEASANTRIES.items()}
_ASPECT_PATTERNS = {name: pattern(source) for name, source in _ASPECTS.items()}
