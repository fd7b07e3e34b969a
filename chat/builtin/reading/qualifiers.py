"""Finds price, attendance, age and language, the conditions that are being dropped, and figures of speech."""

from chat.builtin.request import Request
from chat.builtin.sentence import Sentence, pattern
from chat.tools.conditions import CONDITIONS

CHILDHOOD_ENDS = 13

# Their words would otherwise be taken for a topic, a date or a condition.
_FIGURES_OF_SPEECH = pattern(
    "(?:im|am|(?:we|you) are|were|be|feel) free|free (?:time|day|evening|afternoon)(?= [.,?!]|$)|^today ,|of course"
    "|bored (?:today|tonight|out of my \\w+)|(?:that|which|to) match(?:es)?|match(?:es|ing) (?:my|that|this)"
    "|(?:in|around|across) the country|(?:in|out of|to) town|rock out|on stage|hang out|to kill|(?:last|1th) time"
    "|(?:to|and|can|could|lets) (?:talk|play)(?= [.,?!]| with| to|$)|for (?:a few|a couple of|several) days(?= to)"
    "|(?:1|some|same) day|(?:day|night|evening) out|date night|may (?:i|we|be)|(?:i|we|it|that|you) may"
)
_NAMES = {
    "dates": "dates?|days?|when",
    "hours": "time of day|times?|hours?",
    "place": "place|location|city|town|country|area|distance|venue|where",
    "price": "price|cost",
    "topic": "topic|subject|category|tags?",
    "genre": "kind|type|genre|sort",
    "age": "age",
    "language": "language",
    "organiser": "organi[sz]er",
}
_INDIFFERENCE = (
    "(?:any(?: other)?|all|every|whatever|no (?:particular|specific)|(?:forget|drop|remove|ignore|without|never mind"
    "|regardless of|no matter|(?:dont|do not) (?:really )?(?:care|mind)|flexible|no preference)(?: about| on| for)?"
    "(?: the| what| which)?) (?:{0})(?! of \\S)(?! soon)(?: of events?| filter)?"
    "|(?:the )?(?:{0}) (?:doesnt matter|does not matter|(?:isnt|is not) important)"
    "|(?:no|dont have an?|do not have an?) (?:{0}) preference"
)
_DROPS = [(pattern(_INDIFFERENCE.format(names)), [condition]) for condition, names in _NAMES.items()] + [
    (pattern("anytime(?! soon)|whenever"), ["dates", "hours"]),
    (pattern("anywhere(?! (?:in|near|around|close|but|within))|everywhere|worldwide|wherever|elsewhere"), ["place"]),
    (
        pattern("(?:doesnt|does not|dont|do not) (?:have|need) to be free|free or (?:not|paid)|paid (?:\\S+ )?too"),
        ["price"],
    ),
    (pattern("not (?:just|only|necessarily) free|paid is (?:fine|ok|okay)"), ["price"]),
    (pattern("online or (?:not|in person)|in person or online|not (?:just|only|necessarily) online"), ["online"]),
    (pattern("(?:doesnt|does not|dont|do not) (?:have|need) to be online"), ["online"]),
    (pattern("anything (?:at all|goes|will do|is fine)|everything|all (?:the )?events|something different"), ["topic"]),
    (pattern("start (?:over|again|afresh)|new search|reset|clear (?:all |the )*filters"), list(CONDITIONS)),
]

_FREE = pattern(
    "(?<!step )(?<!gluten )(?<!alcohol )(?<!sugar )(?<!dairy )(?<!smoke )(?<!drug )(?<!nut )(?<!meat )"
    "(?<!car )(?<!screen )(?<!plastic )(?<!waste )(?<!barrier )(?<!stress )"
    "free(?! (?:software|speech|will|throw))"
    "(?: of charge| entry| admission)?|(?:no|zero) (?:cost|charge)|(?:dont|doesnt|wont) cost (?:anything|money|a thing)"
    "|costs? nothing|without paying|complimentary|gratis"
)
_PAID = pattern("paid|ticketed")
_AMOUNT = r"(?:[$£€] [\d.]+|[\d.]+ (?:[$£€]|dollars?|bucks|pounds?|quid|euros?))"
_CHEAP = pattern(
    f"(?:(?:under|below|less than|up to|at most|max|cheaper than|no more than|for) )?{_AMOUNT}(?: or less)?"
    "|cheap(?:er|est|ly)?|inexpensive|affordable|low cost|on a budget|not (?:too )?expensive"
)
_ONLINE = pattern(
    "online|on line|virtual(?! reality)|virtually|remote(?:ly)?(?! work)|livestream(?:ed|s)?|from home|on zoom"
)
_IN_PERSON = pattern("in person|offline|face to face|irl")
_AGE = pattern(r"(\d\d?) ?(?:(?:years?|yrs?) olds?|yo)|aged? (\d\d?)|(?:is|im|am) (\d\d?)(?= [.,?!]|$)")
_STEP_FREE = pattern("(?:wheelchairs?|disabled) (?:access|accessible|friendly|users?)|step free")
_CANCELLED = pattern("(?<!not )(?<!isnt )cancell?ed|called off")
_GROWN_UPS = pattern("(?:for )?(?:adults?|grown ups)(?: only)?")
_LANGUAGE = pattern(
    r"in (\w+)(?= [.,?!]|$| (?:in|on|at|near|please|this|next|_))|(\w+) (?:language|speaking)(?= events)"
)
LANGUAGES = {
    **{"english": "en", "spanish": "es", "french": "fr", "german": "de", "italian": "it", "portuguese": "pt"},
    **{"dutch": "nl", "polish": "pl", "russian": "ru", "ukrainian": "uk", "swedish": "sv", "danish": "da"},
    **{"norwegian": "no", "finnish": "fi", "greek": "el", "turkish": "tr", "arabic": "ar", "hebrew": "he"},
    **{
        "hindi": "hi",
        "chinese": "zh",
        "mandarin": "zh",
        "japanese": "ja",
        "korean": "ko",
        "welsh": "cy",
        "catalan": "ca",
    },
}


def read_drops(sentence: Sentence, request: Request) -> None:
    sentence.take_all(_FIGURES_OF_SPEECH, "filler")
    for phrase, conditions in _DROPS:
        if match := sentence.take_all(phrase, "drop"):
            request.dropped.update(["dates", "hours"] if match[0] == "any time" else conditions)


def read_qualifiers(sentence: Sentence, request: Request) -> None:
    for phrase, name, value in [
        (_FREE, "free", True),
        (_PAID, "free", False),
        (_ONLINE, "online", True),
        (_IN_PERSON, "online", False),
    ]:
        for _, span in sentence.find(phrase):
            request.arguments[name] = value != sentence.is_negated(span)
            sentence.take(span, "qualifier")
    if sentence.take_all(_CHEAP, "qualifier"):
        request.caveats.append("I can’t search by amount, only for free events, but each card shows the price.")

    if sentence.take_all(_STEP_FREE, "qualifier"):
        request.caveats.append("I can’t search by access, but you can ask of an event “is it accessible?”.")
    if sentence.take_all(_CANCELLED, "qualifier"):
        request.arguments["include_cancelled"] = True
        request.is_doubtful = True
    if sentence.take_all(_GROWN_UPS, "qualifier"):
        request.arguments["age"] = 18
    for match, span in sentence.find(_AGE):
        age = request.arguments["age"] = int(next(filter(None, match.groups())))
        sentence.take(span, "qualifier")
        request.is_for_a_child = age < CHILDHOOD_ENDS
    for match, span in sentence.find(_LANGUAGE):
        if code := LANGUAGES.get(match[1] or match[2]):
            request.arguments["language"] = code
            sentence.take(span, "qualifier")
