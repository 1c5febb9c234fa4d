"""What the screens hold: accessible, light, and in the researcher's own words."""

import re

import pytest

from app.design.texts import default_texts
from app.settings import ROOT
from tests.browser.visitor import PHONE

CHECK = {"questions": [{"prompt": "§", "options": ["§1", "§2"], "answer": "§1"}]}
QUESTIONS = [
    {"name": "how", "prompt": "§3"},
    {"name": "hand", "prompt": "§4", "options": ["§5", "§6"], "required": True},
]
EVERY_WORD = """() => [
  document.title,
  document.body.innerText,
  ...[...document.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel),
].join(" ")"""


def tour(learner):
    """Stops at each screen of an ordinary run."""
    page = learner.page
    yield learner.arrive()
    yield learner.click("have_code").sees("enter_code")
    yield learner.click("back").click("agree").sees("instructions")
    page.reload()
    yield learner.sees("returning")
    yield learner.click("same_person").sees("instructions").click("continue").sees("practice")
    learner.practice().sees("check")
    page.get_by_label("§2").check()
    yield learner.click("continue")
    page.get_by_label("§1").check()
    yield learner.click("continue").sees("intro")
    learner.go_on().look()
    yield learner
    yield learner.answer(4).sees("break")
    yield learner.click("open_menu")
    yield learner.click("withdraw")
    yield learner.click("back").answer().sees("questions").click("continue")
    page.get_by_label("§5").check()
    yield learner.click("continue").sees("done")


def test_the_runner_asks_for_exactly_the_texts_that_have_defaults():
    files = [
        *ROOT.glob("static/runner/*.js"),
        *ROOT.glob("static/runner/tasks/learning*.js"),
        *ROOT.glob("templates/participant/*"),
    ]
    source = "".join(file.read_text("utf-8") for file in files)
    texts = default_texts("learning")
    assert not texts.pages.keys() & texts.words.keys()
    assert set(re.findall(r'\b(?:page|haltWithRestart)\("(\w+)"', source)) <= texts.pages.keys()
    assert set(re.findall(r'\b(?:word|button|option)\("(\w+)"', source)) <= texts.words.keys()
    named = set(re.findall(r'"(\w+)"', source))
    put_together = re.compile(r"study_\w+|device_\w+|\w+_intro")
    assert not [n for n in {*texts.pages, *texts.words} - named if not put_together.fullmatch(n)]


def test_no_screen_has_an_axe_violation(new_study, page):
    study = new_study(check=CHECK, questions=QUESTIONS, procedure={"training": {"blocks": 2}})
    found = [(learner.screen, learner.violations()) for learner in tour(study.learner(page))]
    assert [(screen, violations) for screen, violations in found if violations] == []


def test_every_word_can_be_replaced_and_run_from_right_to_left_on_a_phone(new_study, new_page):
    defaults = default_texts("learning")
    study = new_study(
        title="دراسة",
        language="ar",
        direction="rtl",
        texts=dict.fromkeys(defaults.pages, "# صفحة") | dict.fromkeys(defaults.words, "كلمة"),
        check=CHECK,
        questions=QUESTIONS,
        procedure={"names": ["قمر", "شمس"], "training": {"blocks": 2}},
    )
    page = new_page(**PHONE)
    for learner in tour(study.learner(page, hand="touch")):
        words = re.sub(r"([A-Z]{4}-?){4}", "", page.evaluate(EVERY_WORD))
        assert not re.search("[A-Za-z]", words), (learner.screen, words)
        assert page.evaluate("document.documentElement.scrollWidth") == 375, learner.screen
        if learner.screen == "trial":
            left, right = (page.locator(f"[data-key=Key{key}]").bounding_box() for key in "FJ")
            assert left["x"] < right["x"]
    assert (page.get_attribute("html", "lang"), page.get_attribute("html", "dir")) == ("ar", "rtl")


@pytest.mark.parametrize("slug", ["semicircles", "color-naming"])
def test_the_first_screen_is_light_and_asks_no_other_origin(lab, page, slug):
    _, server = lab
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    page.goto(f"{server.url}/s/{slug}", wait_until="networkidle")
    page.get_by_role("button", name="I agree").wait_for()
    assert all(reply.url.startswith(server.url) and reply.ok for reply in replies)
    assert sum(len(reply.body()) for reply in replies) < 100_000


def test_markdown_is_drawn_markup_stays_text_and_typed_answers_arrive_whole(new_study, page):
    hostile = "<img src=x onerror=alert(1)>"
    study = new_study(
        title=f"</script>{hostile}",
        texts={"consent": f"# {{title}}\n\n*Read* {hostile}", "debrief": "The secret was size."},
        procedure={"names": [hostile, "$& {name}"]},
        questions=[{"name": "how", "prompt": hostile, "required": True}],
    )
    learner = study.learner(page).arrive()
    assert page.inner_text("h1") == f"</script>{hostile}"
    assert page.inner_html("main p") == "<em>Read</em> &lt;img src=x onerror=alert(1)&gt;"
    assert "secret" not in page.content()
    learner.begin().answer().sees("questions")
    assert {text.split(" ", 1)[1].removeprefix("it is ") for text in learner.feedback[:4]} == {
        hostile,
        "$& {name}",
    }
    box = page.get_by_label(hostile)
    box.fill("x" * 5001)
    assert "at most 5000 characters" in learner.click("continue").text
    box.fill("")
    session = page.context.new_cdp_session(page)
    session.send(
        "Input.imeSetComposition", {"text": "daxiao", "selectionStart": 6, "selectionEnd": 6}
    )
    session.send("Input.insertText", {"text": "大小 आकार 🙂"})
    page.keyboard.press("Enter")
    assert "The secret was size." in learner.click("continue").sees("done").text
    assert study.events["question.how"] == "大小 आकार 🙂"
    assert page.locator("img").count() == 0


def test_enter_does_not_send_a_form_while_composing(study, page):
    study.learner(page).arrive().click("have_code").page.focus("input")
    page.evaluate("addEventListener('submit', () => window.sent = (window.sent ?? 0) + 1)")
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "lan", "selectionStart": 3, "selectionEnd": 3})
    page.keyboard.press("Enter")
    session.send("Input.insertText", {"text": "蓝"})
    page.keyboard.press("Enter")
    assert page.evaluate("window.sent") == 1
