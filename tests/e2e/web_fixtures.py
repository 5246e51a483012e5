"""A server with a few runs on it, and a plain HTTP client, for the tests of the web site."""

import http.client
import json
from urllib.parse import urlsplit

from programs import replay, replay_json

MARKUP = "</a><img src=x>\"'&amp;%2"


def submit(server, folder, course, name, *bot_options):
    """Has a bot play and hands its run in under a name. Returns the verdict."""
    ghost = folder / "run.ghost"
    replay("bot", course, "-o", ghost, *bot_options)
    [verdict] = replay_json("submit", ghost, "--server", server.address, "--name", name,
                            "--profile", folder / name.encode().hex())
    assert verdict["status"] == "stored", verdict
    return verdict


def ask(server, path, method="GET", headers=None):
    """Returns the response, with its bytes as `body`."""
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def api(server, path, status=200):
    response = ask(server, "/api" + path)
    assert response.status == status, response.body
    assert response.headers["Content-Type"] == "application/json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    return json.loads(response.body)
