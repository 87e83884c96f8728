import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from epigraph.core.errors import EpigraphError
from epigraph.db.managed import silent
from epigraph.db.managed.download import Jar, ensure_downloaded

CONTENTS = {"a-1.jar": b"a" * 900, "b-1-linux.jar": b"b" * 100}
JARS = [
    Jar(coordinates, len(body), hashlib.sha256(body).hexdigest())
    for coordinates, body in zip(["x.y:a:1", "x.y:b:1:linux"], CONTENTS.values(), strict=True)
]


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rsplit("/", 1)[1]
        if name not in CONTENTS:
            self.send_error(404)
            return
        self.server.asked.append(name)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENTS[name])))
        self.end_headers()
        self.wfile.write(self.server.bodies[name])

    def log_message(self, *_):
        pass


@pytest.fixture
def repository():
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.asked, server.bodies = [], dict(CONTENTS)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def download(cache, repository, progress=silent):
    folder = ensure_downloaded(cache, progress, JARS, repository.url)
    assert sorted(path.read_bytes() for path in folder.iterdir()) == list(CONTENTS.values())
    return folder


def test_progress_counts_bytes_up_to_the_total(tmp_path, repository):
    seen = []
    download(tmp_path, repository, lambda _, done, total: seen.append((done, total)))
    assert (seen[0], seen[-1], len(seen)) == ((0, 1000), (1000, 1000), 3)


def test_two_downloads_at_once_fetch_each_jar_once(tmp_path, repository):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: download(tmp_path, repository), range(2)))
    assert sorted(repository.asked) == sorted(CONTENTS)


def test_only_a_damaged_jar_is_fetched_again(tmp_path, repository):
    (download(tmp_path, repository) / JARS[0].name).write_bytes(b"z" * 900)
    repository.asked.clear()
    download(tmp_path, repository)
    assert repository.asked == ["a-1.jar"]


@pytest.mark.parametrize("body", [b"a" * 10, b"z" * 900], ids=["cut off", "altered"])
def test_a_bad_jar_is_never_kept_and_the_next_try_works(tmp_path, repository, body):
    repository.bodies["a-1.jar"] = body
    with pytest.raises(EpigraphError, match=r"x\.y:a:1.*try again"):
        download(tmp_path, repository)
    assert not list(tmp_path.rglob("*a-1.jar"))
    repository.bodies = CONTENTS
    download(tmp_path, repository)
