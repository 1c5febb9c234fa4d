"""Every word that a participant sees. A design may replace any of them.

`texts/common.yaml` and the task's own file hold the defaults, as Markdown `pages` and plain
`words`. A name in braces is filled in by the browser.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

BLANK = re.compile(r"\{\w+\}")


@dataclass(frozen=True)
class Texts:
    pages: Mapping[str, str]
    words: Mapping[str, str]

    def replaced(self, own: Mapping[str, str]) -> "Texts":
        return Texts(
            pages={name: own.get(name, text) for name, text in self.pages.items()},
            words={name: own.get(name, text) for name, text in self.words.items()},
        )

    def check_replacements(self, own: Mapping[str, str]) -> None:
        originals = {**self.pages, **self.words}
        for name, text in own.items():
            if name not in originals:
                raise ValueError(f"texts: there is no text named {name!r}")
            known = sorted({"{title}", "{minutes}", *BLANK.findall(originals[name])})
            for blank in BLANK.findall(text):
                if blank not in known:
                    raise ValueError(
                        f"texts.{name}: {blank} is not filled in here; use {', '.join(known)}"
                    )

    def for_browser(self) -> dict[str, Mapping[str, str]]:
        """Pages as HTML, and words as they are."""
        pages = {name: render_markdown(text) for name, text in self.pages.items()}
        return {"pages": pages, "words": self.words}


@cache
def default_texts(task: str) -> Texts:
    common, own = (
        yaml.safe_load((Path(__file__).parent / "texts" / f"{name}.yaml").read_bytes())
        for name in ("common", task)
    )
    return Texts(common["pages"] | own["pages"], common["words"] | own["words"])


@lru_cache(maxsize=256)
def render_markdown(text: str) -> str:
    """HTML in the text stays text, and links that would run script are not made."""
    from markdown_it import MarkdownIt

    return str(MarkdownIt("js-default").render(text))
