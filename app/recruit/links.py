"""The links that a researcher hands out."""

import hmac
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import current_app, request, url_for

from app.participant.enrollment import LETTERS
from app.recruit.addresses import THIS_COMPUTER, reachable_hosts
from app.studies.study import Study

SHORT_LENGTH = 5


@dataclass(frozen=True)
class Links:
    entry: str  # with the recruiter's placeholders, if there is one
    short: str
    reachable: bool  # from other devices
    other_hosts: list[str]  # to choose from, on a computer with several networks

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.short, error="m").svg_data_uri(scale=8, light="white")


def short_code(study: Study) -> str:
    """Keyed, so that counting upward does not lead a stranger through a lab's studies."""
    digest = hmac.digest(str(current_app.secret_key).encode(), str(study.id).encode(), "sha256")
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:SHORT_LENGTH]).lower()


def links(study: Study) -> Links:
    """Built on the researcher's own address, unless that names only their computer."""
    own = urlsplit(request.host_url)
    origin, hosts = f"{own.scheme}://{own.netloc}", []
    if is_local := own.hostname in THIS_COMPUTER:
        hosts = reachable_hosts(request.environ["SERVER_NAME"])
    if hosts:
        host = request.args["host"] if request.args.get("host") in hosts else hosts[0]
        hosts.remove(host)
        origin, is_local = f"http://{host}:{request.environ['SERVER_PORT']}", False
    entry = origin + url_for("participant.page", slug=study.slug)
    if recruiter := study.design.recruitment.recruiter:
        entry += f"?{recruiter.query}"
    short = origin + url_for("short_link", code=short_code(study))
    return Links(entry, short, not is_local, hosts)
