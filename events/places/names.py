"""The form in which place names are compared."""

import re
import unicodedata

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "&": " and "}
    | dict.fromkeys("'’‘ʻʼ`")
    | dict.fromkeys(map(chr, range(0x300, 0x370)))  # Accents, once they are split from their letters.
)
_INITIAL_DOT = re.compile(r"(?<=\b\w)\.(?=\w\b)")
_WORD = re.compile(r"[^\W_]+")
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}

_NOWHERE = re.compile(
    r"(online|on line|virtual|remote|hybrid)( event| only)?|internet|web|webinar|zoom|livestream"
    r"|tb[acd]|to be (announced|confirmed|decided|determined)|n a|na|none|null|unknown|other"
    r"|(various|multiple)( locations| cities| venues)?|worldwide|global|anywhere|everywhere"
)


def fold(text: str) -> str:
    """Without letter case, accents or punctuation: "Saint-Étienne" is "st etienne", and "U.S.A." is "usa"."""
    if text.isascii() and text.isalnum():
        return _SHORT_FORMS.get(word := text.lower(), word)
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    words = _WORD.findall(_INITIAL_DOT.sub("", plain) if "." in plain else plain)
    return " ".join([_SHORT_FORMS.get(word, word) for word in words])


def names_no_place(text: str) -> bool:
    """Whether it is what people write where there is no place to name, such as "Online" or "TBA"."""
    return bool(_NOWHERE.fullmatch(fold(text)))
