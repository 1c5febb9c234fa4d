"""Getting in, getting back in and getting out, whatever state the study and the run are in."""

import json

import pytest

from tests.browser.visitor import PHONE
from tests.people import PASSWORD

PROLIFIC = {
    "recruiter": {
        "service": "prolific",
        "completed": "DONE1",
        "no_consent": "NO2",
        "failed_check": "FAIL3",
        "wrong_device": "DEVICE4",
    }
}
CHECK = {"questions": [{"prompt": "Guess?", "options": ["Yes", "Never"], "answer": "Yes"}]}


def prolific_code(page):
    code = page.inner_text(".exit code")
    link = page.get_by_role("link", name="Return to Prolific").get_attribute("href")
    assert link == f"https://app.prolific.com/submissions/complete?cc={code}"
    return code


def test_looking_and_declining_store_nothing_and_a_double_click_starts_one_run(new_study, page):
    study = new_study(recruitment=PROLIFIC)
    visitor = study.learner(page, "?PROLIFIC_PID=abc&unknown=1").arrive()
    visitor.click("decline").sees("declined")
    assert prolific_code(page) == "NO2"
    assert visitor.violations() == []
    assert not study.participants
    assert page.evaluate("localStorage.length") == 0
    visitor.click("back").sees("consent").page.dblclick("[data-action=agree]")
    visitor.sees("instructions")
    assert len(study.participants) == 1
    page.locator("[data-action=continue]").dispatch_event("click", {"detail": 2})
    assert visitor.screen == "instructions"


def test_a_device_that_is_not_allowed_gets_its_own_exit(new_study, new_page):
    study = new_study(recruitment=PROLIFIC, procedure={"devices": ["computer", "tablet"]})
    visitor = study.learner(new_page(**PHONE), "?PROLIFIC_PID=abc").arrive("wrong_device")
    assert "only on a computer or a tablet" in visitor.text
    assert prolific_code(visitor.page) == "DEVICE4"
    assert visitor.violations() == []


def test_an_unreplaced_placeholder_is_a_bad_link(new_study, page):
    study = new_study(recruitment=PROLIFIC)
    visitor = study.learner(page, "?PROLIFIC_PID={{%PROLIFIC_PID%}}").arrive("study_bad_link")
    assert "from Prolific" in visitor.text
    assert visitor.violations() == []


@pytest.mark.parametrize("obstacle", ["paused", "closed", "full"])
def test_a_study_without_room_turns_away_only_newcomers(new_study, new_page, obstacle):
    study = new_study(recruitment=PROLIFIC | {"target": 1})
    page, screen = new_page(), f"study_{obstacle}"
    started = study.learner(page, "?PROLIFIC_PID=first").consent()
    if obstacle != "full":
        study.set_status(obstacle)
    started.come_back().sees("instructions")
    # Another ID in the same browser is another person, who is not even asked.
    newcomer = study.learner(page, "?PROLIFIC_PID=second").arrive(screen)
    assert newcomer.violations() == []
    newcomer.click("already_started").click("agree").sees(screen)
    page.evaluate("localStorage.clear()")
    started.arrive(screen).click("already_started").click("agree").sees("instructions")
    assert len(study.participants) == 1


def test_a_recruiter_id_resumes_its_run_but_reveals_and_deletes_nothing(new_study, new_page):
    credit = "https://school.sona-systems.com/credit.aspx?credit_token=SECRET&survey_code=XXXX"
    study = new_study(recruitment={"recruiter": {"service": "sona", "credit_url": credit}})
    first = study.learner(new_page(), "?survey_code=4711").begin().answer(2)
    code = first.private_code()
    assert "SECRET" not in first.page.content()
    first.page.wait_for_timeout(1000)

    page = new_page()
    again = study.learner(page, "?survey_code=4711")
    again.pressed = first.pressed
    again.arrive().click("agree").practice().finish()
    study.assert_holds_once(again)
    resumed = json.loads(study.events["resumed.1"])
    assert resumed["trials_done"] == 2
    assert 1 <= resumed["gap_s"] < 60
    assert page.get_attribute(".exit a", "href") == credit.replace("XXXX", "4711")
    assert code not in again.text
    assert page.locator(".answers").count() == 0

    page.evaluate("localStorage.clear()")
    again.arrive().click("agree").sees("study_already_finished")
    first.come_back().sees("done").page.wait_for_selector(".answers")
    assert code in first.text


def test_the_check_allows_its_attempts_with_the_instructions_at_hand(new_study, page):
    study = new_study(recruitment=PROLIFIC, check=CHECK | {"attempts": 2})
    visitor = study.learner(page, "?PROLIFIC_PID=abc").consent().click("continue").practice()
    assert "answer every question" in visitor.sees("check").click("continue").text
    page.get_by_label("Never").check()
    visitor.click("continue").click("continue")
    assert "Choose its group" in visitor.text
    assert "check.2" not in study.events

    visitor.come_back().sees("instructions").click("continue").practice().sees("check")
    page.get_by_label("Never").check()
    visitor.click("continue").sees("failed_check")
    assert prolific_code(page) == "FAIL3"
    assert visitor.violations() == []
    visitor.come_back().sees("failed_check")
    assert [(p.outcome, p.flags) for p in study.participants] == [("failed_check", "failed_check")]


def test_withdrawing_during_the_run_deletes_what_is_sent_and_unsent(study, page):
    learner = study.learner(page).begin().answer(2)
    page.context.set_offline(True)
    learner.answer(1).click("open_menu").click("withdraw").click("withdraw_confirm")
    learner.sees("withdrawing")
    assert study.participants
    page.context.set_offline(False)
    assert learner.sees("withdrawn").violations() == []
    assert not study.participants
    assert page.evaluate("localStorage.length") == 0
    learner.arrive("consent")


def test_withdrawing_later_takes_the_code_and_stops_the_run_elsewhere(new_study, new_page):
    study = new_study(recruitment=PROLIFIC)
    learner = study.learner(new_page(), "?PROLIFIC_PID=abc").begin()
    code = learner.private_code()
    other = study.learner(new_page(), "?PROLIFIC_PID=abc").arrive().click("agree").sees("practice")
    other.click("open_menu").click("withdraw").enter_code("BBBB-BBBB-BBBB-BBBB")
    other.page.get_by_text("does not belong").wait_for()
    assert other.violations() == []

    study.set_status("closed")
    other.url = study.url
    other.arrive("returning").click("new_person").click("have_code").sees("enter_code")
    other.enter_code(code.lower().replace("-", " ")).sees("code_found")
    assert other.violations() == []
    other.click("withdraw").click("withdraw_confirm").sees("withdrawn")
    assert not study.participants
    assert learner.answer(1).sees("gone").violations() == []
    learner.click("continue").sees("study_closed")


def test_a_researchers_own_run_is_a_pilot_and_says_so(new_study, page):
    study = new_study(status="paused")
    page.goto(f"{study.origin}/admin/login")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("heading", name="Studies").wait_for()
    learner = study.learner(page)
    assert "Pilot run" in learner.arrive().text
    assert "Pilot run" in learner.begin().answer(1).text
    assert [person.kind for person in study.participants] == ["pilot"]
