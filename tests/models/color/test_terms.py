import pytest

from models.color.terms import merger, term_key, tidy_term, with_merge
from tests.models.color.namings import naming_of, trial


@pytest.mark.parametrize(
    "spellings",
    [
        (
            "light blue",
            "Light  Blue",
            " lightblue\t",
            "LIGHT\u00a0BLUE",
            "ｌｉｇｈｔ\u3000ｂｌｕｅ",
        ),
        ("weiß", "WEISS"),
        ("kırmızı", "KIRMIZI"),
        ("yeşil", "YEŞİL"),
        ("café", "cafe\u0301"),
        ("قهوه\u200cای", "قهوه ای"),
        ("ΜΩΒ", "μωβ"),
    ],
)
def test_case_and_spacing_do_not_split_a_term(spellings):
    assert len(set(map(term_key, spellings))) == 1


def test_different_words_stay_apart():
    words = ["gray", "grey", "đỏ", "đo", "青", "靑色", "नीला", "नील", "1", "1.0", "NA"]
    assert len(set(map(term_key, words))) == len(words)


def test_a_term_is_shown_in_its_most_frequent_spelling_without_control_characters():
    spellings = ["sky blue", "Sky  Blue", "Sky  Blue", "skyblue", "\u200b"]
    naming = naming_of([trial(term, f"C{20 + n}") for n, term in enumerate(spellings)])
    assert (naming.terms, len(naming.answers)) == (("Sky Blue",), 4)
    assert tidy_term("re\x1b[2Jd\n") == "re[2Jd"


def test_merges_follow_chains_and_can_be_turned_around():
    merges = with_merge(with_merge({}, "gry", "grey"), "Grey", "gray")
    assert list(map(merger(merges), ["GRY", "grey", "gray", "red"])) == ["gray"] * 3 + ["red"]
    turned = merger(with_merge(merges, "gray", "grey"))
    assert list(map(turned, ["gry", "grey", "gray"])) == ["grey"] * 3
