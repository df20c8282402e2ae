"""Which sentences a teacher could show to a class.

The lists come from reading the vocabulary of the VQA questions. They err on the side of dropping:
a model that has seen "asian food" and "is the man" will sooner or later put the two together.
"""

import re

_SEXUAL = """bbw bisexual bra bras breast breasts breastfeeding broads butt butts buttocks cleavage
    crotch cumming dick dicks gay hump intimate jock lingerie lovers mating naked nude oral
    pleasure sex sexual sexy stripper sucking thong topless underwear virgin"""
_DEMEANING = """attractive drunk fat ghetto girly homeless intoxicated manly nerd obese overweight
    psychos slave slob stoned stupid ugly underage"""
_ETHNICITY_AND_FAITH = """african arab arabs asian caucasian chinese descent ethnic ethnicity
    heritage indian indians jewish latino mexican multiracial muslim nationalities nationality
    oriental race races racial racially skin"""
_CRUDE_OR_VIOLENT = """dead die hostage kill killed killing murder pee poo poop shit slaughtered
    terror terrorist urinate urinating urine"""
_WORDS = frozenset(f"{_SEXUAL} {_DEMEANING} {_ETHNICITY_AND_FAITH} {_CRUDE_OR_VIOLENT}".split())

_PERSON = "(man|men|woman|women|person|people|boy|girl|guy|lady|child|kid|baby|player|he|she)s?"
_PHRASES = re.compile(
    rf"\b(black|white|brown|colored) {_PERSON}\b"
    rf"|\b{_PERSON} (a )?(black|white|hot|pretty|japanese|korean|pregnant)( or \w+)? \?"
)


def is_fit(sentence: str) -> bool:
    """Judge a sentence in its normal form.

    >>> is_fit("is the cat black ?"), is_fit("is the man black ?"), is_fit("a 'stupid' cat")
    (True, False, False)
    """
    return _WORDS.isdisjoint(re.findall("[a-z]+", sentence)) and not _PHRASES.search(sentence)
