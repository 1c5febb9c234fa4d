"""When two typed color terms are the same term. This module loads without NumPy."""

import unicodedata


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
