"""The whole site, built once for all the tests that need it, and served under a sub-path."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from publish.__main__ import main  # the tests on Colab's versions lack its packages

    folder = tmp_path_factory.mktemp("host") / "course"
    main(["site", str(folder), "--repository", "https://github.com/owner/course.git"])
    return folder


@pytest.fixture(scope="session")
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()
