import shutil

import pytest

from tests.browser.participant.firefox import firefox_page

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_a_run_in_firefox_with_a_reload_another_tab_and_an_offline_spell(study, tmp_path):
    with firefox_page(FIREFOX, tmp_path / "profile") as page:
        learner = study.learner(page).begin().answer(2)
        learner.resume().answer(3).look()
        page.switch_tabs()
        learner.sees("paused")
        page.set_offline(True)
        learner.hand = "mouse"
        learner.answer().sees("saving")
        page.wait_for_selector(".offline")
        assert len(study.trials) < 8
        page.set_offline(False)
        learner.sees("done")
    study.assert_holds_once(learner)
    assert [trial.trial for trial in study.trials if trial.interrupted] == [3, 6]
    assert [trial.input for trial in study.trials] == ["keyboard"] * 5 + ["mouse"] * 3
