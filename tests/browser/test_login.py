import re

from tests.server import Server


def test_the_first_start_prints_a_link_that_sets_the_password_once(tmp_path, new_page):
    with Server(tmp_path / "data") as server:
        printed = server.log.read_text()
        assert f"{server.url}/s/semicircles" in printed
        assert str(tmp_path / "data") in printed
        link = re.search(r"Researchers: +(\S+)", printed)[1]
        page = new_page()
        page.goto(link)
        page.get_by_label("Password").fill("a new password")
        page.get_by_role("button").click()
        page.get_by_role("link", name="semicircles", exact=True).wait_for()

        latecomer = new_page()
        latecomer.goto(link)
        assert latecomer.get_by_role("heading").inner_text() == "Log in"
