"""The headers that tell a browser what our pages may do."""

from flask import Flask, Response, request

# Plotly and the stimuli's SVG use inline styles; pictures and saved figures are data and blobs.
# Script comes from our own files alone, so markup that slipped into a page still cannot run.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


def add_security_headers(app: Flask) -> None:
    @app.after_request
    def add(response: Response) -> Response:
        # A participant's address holds their recruiter ID, so it is never sent on. The CSRF check
        # over HTTPS needs the referrer of a researcher's form.
        referrer = "no-referrer" if request.blueprint == "participant" else "same-origin"
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = referrer
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response
