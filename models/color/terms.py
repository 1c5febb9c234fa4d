"""When two typed color terms are the same term. This module loads without NumPy."""

import unicodedata
from collections.abc import Callable, Mapping

LONGEST_TERM = 60


def tidy_term(typed: str) -> str:
    """A term as it is shown: single spaces between words, and no control characters."""
    words = unicodedata.normalize("NFC", typed).split()
    # Joiners (Cf) stay, since they shape Persian and Indic letters.
    return "".join(c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))


def term_key(typed: str) -> str:
    """What is left of a term without case, spacing, character width and invisible marks."""
    # Going through capitals, and dropping the dot of İ, keeps Turkish "KIRMIZI" with "kırmızı".
    folded = unicodedata.normalize("NFKC", tidy_term(typed)).upper().casefold().replace("i̇", "i")
    visible = (c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", "".join(visible))


def merger(merges: Mapping[str, str]) -> Callable[[str], str]:
    """Gives the term that a spelling counts as. `merges` holds in any case and spacing."""
    by_key = {term_key(spelling): term for spelling, term in merges.items()}

    def merged(spelling: str) -> str:
        passed = set()
        while (key := term_key(spelling)) in by_key and key not in passed:
            passed.add(key)
            spelling = by_key[key]
        return spelling

    return merged


def without_merge(merges: Mapping[str, str], spelling: str) -> dict[str, str]:
    return {old: term for old, term in merges.items() if term_key(old) != term_key(spelling)}


def with_merge(merges: Mapping[str, str], spelling: str, term: str) -> dict[str, str]:
    """Merging the other way round replaces the earlier merge, which would close a circle."""
    others = without_merge(merges, spelling)
    if term_key(merger(others)(term)) == term_key(spelling):
        others = without_merge(others, term)
    return others | {spelling: term}
