"""Whatever the network and the browser do, each response is stored once."""

from itertools import cycle
from threading import Thread

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from app.participant.rescue import rescue
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.changes import delete_study
from app.studies.study import find_study
from tests.browser.visitor import CHROMIUM, Learner, add_short_study, stored

RESPONSES = "**/run/responses"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FILL_STORAGE = """for (let size = 1 << 22, n = 0; size; n++) {
  try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
}"""


def lose_request(route):
    route.abort()


def lose_reply(route):
    route.fetch()
    route.abort()


def repeat_request(route):
    route.fetch()
    route.fulfill(response=route.fetch())


def answer_with(status, **content):
    return lambda route: route.fulfill(status=status, **content)


def test_lost_and_repeated_requests_and_error_replies(study, page):
    busy = {"error": {"code": "too_many", "message": "Wait."}}
    faults = {
        "run": [lose_reply, answer_with(429, json=busy)],
        "responses": [
            answer_with(200, body="<h1>Log in to this hotspot</h1>"),
            lose_reply,
            repeat_request,
            lose_request,
            answer_with(404, body="no such upstream"),
            repeat_request,
            answer_with(503, json=busy),
        ],
        "end": [lose_reply, answer_with(502)],
    }

    def network(route):
        left = faults[route.request.url.rsplit("/", 1)[1]]
        left.pop(0)(route) if left else route.continue_()

    page.route("**/s/*/run{,/*}", network)
    names = cycle(["Dax", "Wug", "Wug"])
    learner = study.learner(page, rule=lambda picture: next(names)).begin()
    while faults["responses"][3:]:
        page.wait_for_timeout(50)
    learner.finish()
    assert not any(faults.values())
    study.assert_holds_once(learner)


def test_no_trial_waits_for_a_request_that_hangs_and_it_does_no_harm_when_it_arrives(study, page):
    learner = study.learner(page).begin()
    held = []
    page.route(RESPONSES, lambda route: route.continue_() if held else held.append(route.request))
    learner.answer().sees("saving")
    assert not study.trials
    learner.sees("done")
    late = page.request.post(held[0].url, data=held[0].post_data, headers=held[0].headers)
    assert late.json() == {"kept_earlier": []}
    study.assert_holds_once(learner)


def test_the_exit_waits_for_the_last_save_and_a_file_is_offered_meanwhile(new_study, page):
    study = new_study(recruitment={"recruiter": {"service": "prolific", "completed": "C0DE77"}})
    learner = study.learner(page, "?PROLIFIC_PID=abc").begin().answer(5)
    page.route(RESPONSES, lose_request)
    learner.answer().sees("saving")
    expect(page.locator("body")).to_contain_text("No connection")
    assert "C0DE77" not in page.content()
    assert learner.violations() == []
    with page.expect_download() as download:
        learner.click("save_file")
    rescued = rescue(study.database, download.value.path().read_bytes())
    assert rescued.added >= 3
    study.assert_holds_once(learner)

    page.unroute(RESPONSES)
    learner.sees("done")
    assert page.inner_text(".exit code") == "C0DE77"
    study.assert_holds_once(learner)


def test_unsent_responses_outlast_closing_the_page_and_the_next_person(study, page):
    context = page.context
    context.route(RESPONSES, lose_request)
    first = study.learner(page, rule=lambda picture: "Wug").begin().answer(2)
    page.close()
    first.page = context.new_page()
    first.arrive("returning").click("same_person").practice().go_on().answer().sees("saving")
    first.page.close()
    assert not study.trials

    context.unroute(RESPONSES)
    second = study.learner(context.new_page(), rule=lambda picture: "Dax")
    # The first run may be delivered and ended before the page has asked about it.
    second.arrive("returning", "returning_finished").click("new_person")
    second.click("agree").sees("instructions")
    second.click("continue").practice().finish()
    study.assert_holds_once(first, second)
    second.click("next_person").sees("consent")
    assert second.page.evaluate("localStorage.length") == 0


def test_a_second_tab_takes_the_run_over(study, page):
    first = study.learner(page).begin().answer(2)
    second = study.learner(page.context.new_page())
    second.pressed = first.pressed
    second.arrive("returning").click("same_person").practice().go_on().answer(1)
    page.bring_to_front()
    first.sees("elsewhere").press("Dax")
    assert first.violations() == []
    first.click("continue").sees("returning").click("same_person").practice()
    second.sees("elsewhere")
    study.assert_holds_once(first.finish())


def test_of_two_devices_on_one_run_the_one_that_falls_behind_stops(study, new_page):
    first = study.learner(new_page()).begin()
    second = study.learner(new_page(), rule=lambda picture: "Wug")
    second.arrive().click("have_code").enter_code(first.private_code())
    second.sees("code_found").click("continue").practice().go_on().finish()
    first.answer(1).sees("elsewhere")
    study.assert_holds_once(second)


@pytest.mark.parametrize("script", [BLOCK_STORAGE, FILL_STORAGE], ids=["blocked", "full"])
def test_without_storage_a_reload_still_resumes(study, page, script):
    page.add_init_script(script)
    learner = study.learner(page).begin().answer(2)
    study.wait_for_trials(2, page)
    study.assert_holds_once(learner.resume().finish())


def test_plain_http_on_a_classroom_network(study, browser):
    with browser.browser_type.launch(
        executable_path=CHROMIUM,
        args=["--host-resolver-rules=MAP lab.test 127.0.0.1", "--no-proxy-server"],
    ) as own:
        page = own.new_page()
        learner = Learner(page, study.url.replace("127.0.0.1", "lab.test")).begin()
        assert page.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]
        study.assert_holds_once(learner.finish())


def test_under_a_sub_path(app, database, page):
    add_short_study(database)
    server = make_server("127.0.0.1", 0, DispatcherMiddleware(NotFound(), {"/lab": app}), True)
    Thread(target=server.serve_forever).start()
    try:
        Learner(page, f"http://127.0.0.1:{server.port}/lab/s/short").begin().finish()
    finally:
        server.shutdown()
    assert len(stored(database)) == 8


def test_a_refused_response_is_reported_costs_no_other_and_is_asked_again(study, page):
    learner = study.learner(page).begin()
    page.context.set_offline(True)
    learner.answer(3)

    def garble_the_second(route):
        batch = route.request.post_data_json
        for response in batch["responses"]:
            response["entered"] = "x" * 999 if response["trial"] == 2 else response["entered"]
        route.continue_(post_data=batch)

    page.route(RESPONSES, garble_the_second)
    page.context.set_offline(False)
    assert "at most 200 characters" in learner.sees("problem").text
    assert learner.violations() == []
    study.wait_for_trials(2, page)
    assert [trial.trial for trial in study.trials] == [1, 3]
    page.unroute(RESPONSES)
    learner.click("continue").sees("returning").click("same_person").practice().finish()
    assert learner.pressed.pop(3) == learner.pressed[1]
    study.assert_holds_once(learner)


def test_trials_that_the_server_has_lost_are_sent_again_or_else_asked_again(study, page):
    learner = study.learner(page).begin().answer(2)
    study.wait_for_trials(2, page)
    learner.resume().answer(5)
    study.wait_for_trials(7, page)
    with study.database.write() as session:
        own = TrialRow.participant_id == study.participants[0].id
        session.execute(delete(TrialRow).where(own, TrialRow.trial.in_([2, 4])))
    learner.answer(1).practice().finish()
    assert learner.pressed.pop() == learner.pressed[1]
    study.assert_holds_once(learner)


def test_a_run_that_the_server_has_lost_goes_on_and_its_file_brings_it_back(new_study, page):
    study = new_study(recruitment={"recruiter": {"service": "prolific", "completed": "C0DE77"}})
    learner = study.learner(page, "?PROLIFIC_PID=abc").begin().answer(3)
    study.wait_for_trials(3, page)
    with study.database.write() as session:
        session.execute(delete(ParticipantRow).filter_by(id=study.participants[0].id))
    learner.answer().sees("saving")
    expect(page.get_by_text("has lost its record of you")).to_be_visible()
    page.reload()
    assert learner.sees("returning_lost").violations() == []
    with page.expect_download() as download:
        learner.click("save_file")
    assert rescue(study.database, download.value.path().read_bytes()).added == 8
    learner.click("try_again").sees("returning_finished").click("same_person").sees("done")
    assert page.inner_text(".exit code") == "C0DE77"
    study.assert_holds_once(learner)


def test_a_run_that_the_researcher_deleted_is_forgotten(study, page):
    learner = study.learner(page).begin().answer(1)
    with study.database.write() as session:
        delete_study(session, find_study(session, study.slug))
    learner.answer(1).sees("gone")
    assert not page.evaluate("Object.keys(localStorage).filter((key) => /unsent|origin/.test(key))")
