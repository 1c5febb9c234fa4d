"""The set-up of docs/deployment.md: two servers, one PostgreSQL, and nginx under a sub-path."""

import html
import os
import re
import shutil
import subprocess
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest
import urllib3

from app.settings import ROOT, Settings
from app.startup import open_database
from app.storage.tables import ParticipantRow
from scripts.make_format_fixture import TABLE
from tests.databases import count, new_postgresql
from tests.people import PASSWORD, Participant, add_study
from tests.rehearsals import rehearsing, until
from tests.server import Researcher, Server, free_port, run_command

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@contextmanager
def nginx(folder, servers):
    """With the manual's own configuration, on loopback. Yields the lab's address."""
    port = free_port()
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text("utf-8"), re.S)[
        1
    ]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "/etc/ssl/lab", str(folder)
    )
    site = re.sub(r":800([12]) ", lambda found: f":{servers[int(found[1]) - 1].port} ", site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {site} }}"
    )
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            until((folder / "pid").exists)
            yield f"https://127.0.0.1:{port}/categorylab"
        finally:
            process.terminate()


def test_two_servers_share_one_lab_behind_nginx(tmp_path):
    address = new_postgresql()
    shared = {
        "CATEGORYLAB_DATABASE_URL": address,
        "CATEGORYLAB_BEHIND_PROXY": "1",
        "CATEGORYLAB_ADMIN_PASSWORD": PASSWORD,
    }
    with ExitStack() as stack:
        one, two = servers = [Server(tmp_path / name, **shared) for name in ("one", "two")]
        for server in servers:  # at the same moment, on an empty database
            stack.callback(server.launch().kill)
        for server in servers:
            server.wait()
        database = stack.enter_context(closing(open_database(Settings(tmp_path / "own", address))))
        small = {"blocks": 1, "repeats": 1}
        add_study(database, "small", procedure={"training": small, "test": small})
        with rehearsing(database, [one.url, two.url], "small", 10):
            pass

        certificate = tmp_path / "certificate.pem"
        web = stack.enter_context(urllib3.PoolManager(ca_certs=certificate, retries=False))
        researcher = Researcher(one.url, web)
        upload = researcher.post("/admin/uploads", files=("shared.csv", TABLE))
        researcher.url = two.url
        assert b"shared.csv" in researcher.get(upload.headers["Location"]).data

        if not NGINX:
            pytest.skip("nginx is not installed")
        url = stack.enter_context(nginx(tmp_path, servers))
        links = Researcher(url, web).get("/admin/studies/small/recruit")
        assert f"{url}/s/small" in links.data.decode()
        assert web.request("GET", f"{url}/static/icon.svg").status == 200
        one.kill()
        done = run_command(
            tmp_path / "nowhere",
            *("simulate", "small", "--participants", 3, "--url", url),
            CATEGORYLAB_ADMIN_PASSWORD=PASSWORD,
            SSL_CERT_FILE=str(certificate),
        )
        assert done.returncode == 0, done.stderr
        assert count(database, ParticipantRow) == 23


def test_every_link_works_under_a_prefix(app, client, researcher, monkeypatch):
    # Only the links matter here, and the analyses behind the pages take seconds.
    monkeypatch.setattr(app.extensions["jobs"], "_run", lambda *arguments: None)
    monkeypatch.setattr(app.extensions["jobs"], "stream", lambda *arguments, **more: iter([b"{}"]))
    Participant(client).consent().finish()
    waiting, seen = {"/lab/", "/lab/admin/"}, set()
    while waiting:
        link = waiting.pop()
        seen.add(urlsplit(link).path)
        with researcher.get(link.removeprefix("/lab"), base_url="http://localhost/lab") as reply:
            assert reply.status_code in (200, 302, 401, 405), link  # 4xx: for tokens and forms
            is_page = reply.mimetype in ("text/html", "text/css", "text/javascript")
            text = reply.text if is_page and "plotly" not in link else ""
        found = re.findall(
            r"""(?:href=|src=|action=|data-[\w-]+=|": ?|from |fetch\(|url\()["'`](/[^"'`]*)""", text
        )
        for target in map(html.unescape, [*found, *filter(None, [reply.location])]):
            assert target.startswith("/lab/"), (link, target)
            if urlsplit(target).path not in seen:
                waiting = {
                    other for other in waiting if urlsplit(other).path != urlsplit(target).path
                }
                waiting.add(target)
    assert {"/lab/s/semicircles/run", "/lab/admin/studies/semicircles/rescue"} < seen
