"""A Hub on loopback that misbehaves on request."""

import hashlib
import json
import socket
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlencode, urlsplit


class Hub(ThreadingHTTPServer):
    """A server that answers as the Hub does.

    `faults` maps a route (info, file, models, model, bucket) to a function that answers instead.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.commits, self.head = {}, None
        self.models, self.folders = [], []
        self.faults, self.requests = {}, []
        self.page_size = 1000
        self.git_hash = hashlib.sha1

    def commit(self, files):
        self.head = self.git_hash(repr((len(self.commits), files)).encode()).hexdigest()
        self.commits[self.head] = files
        return self.head

    def count(self, route):
        return sum(each.route == route and each.command == "GET" for each in self.requests)

    def handle_error(self, request, client_address):
        """Print nothing, since many tests make the client drop its connection."""


class Request(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.parts, self.query = unquote(url.path).split("/")[1:], parse_qs(url.query)
        routes = {"datasets": "info", "models": "models", "buckets": "bucket"}
        self.route = routes.get(self.parts[1]) if self.parts[0] == "api" else "file"
        if self.route == "models" and len(self.parts) > 2:
            self.route = "model"
        self.server.requests.append(self)
        self.server.faults.get(self.route, Request.as_usual)(self)

    def do_HEAD(self):
        self.do_GET()

    def as_usual(self):
        getattr(self, self.route)()

    def info(self):
        asked = self.parts[5] if len(self.parts) > 5 else "main"
        commit = self.server.head if asked == "main" else asked
        if commit not in self.server.commits:
            return self.send(b"{}", 404)
        siblings = [
            _sibling(*file, self.server.git_hash) for file in self.server.commits[commit].items()
        ]
        dated = {"id": "x/y", "sha": commit, "lastModified": "2026-10-21T09:00:00.000Z"}
        return self.send(json.dumps(dated | {"siblings": siblings}).encode())

    def file(self, change=lambda content: content, declared=None):
        commit, name = self.parts[4], "/".join(self.parts[5:])
        content = self.server.commits[commit][name]
        headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"', "X-Repo-Commit": commit}
        if declared:
            headers["Content-Length"] = declared(content)
        self.send(change(content), headers=headers)

    def models(self, step=None):
        """Send a page of the list of models. The next page starts `step` models after this one."""
        task, order = self.query.get("pipeline_tag", [None])[0], self.query["sort"][0]
        found = [each for each in self.server.models if task in (None, each["pipeline_tag"])]
        found.sort(key=lambda each: -each.get(order, 0))
        start, size = int(self.query.get("start", [0])[0]), self.server.page_size
        page = [self.shown(each) for each in found[start : start + size]]
        following = start + (size if step is None else step)
        self.send_page(page, following if start + size < len(found) else None)

    def model(self):
        found = [each for each in self.server.models if each["id"] == "/".join(self.parts[2:])]
        self.send(json.dumps(self.shown(found[0])).encode()) if found else self.send(b"{}", 404)

    def shown(self, model):
        return {key: model[key] for key in ("id", *self.query["expand"]) if key in model}

    def send_page(self, page, following):
        link = f"{self.server.url}/api/models?{urlencode(self.query | {'start': following}, True)}"
        headers = {} if following is None else {"Link": f'<{link}>; rel="next"'}
        self.send(json.dumps(page).encode(), headers=headers)

    def bucket(self):
        assert self.query["recursive"][0].lower() == "false"
        folders = [{"type": "directory", "path": name} for name in self.server.folders]
        self.send(json.dumps(folders).encode())

    def send(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def _sibling(name, content, git_hash):
    entry = {"rfilename": name, "size": len(content)}
    entry["blobId"] = git_hash(f"blob {len(content)}\0".encode() + content).hexdigest()
    if name.endswith(".parquet"):
        digest = hashlib.sha256(content).hexdigest()
        entry["lfs"] = {"sha256": digest, "size": len(content), "pointerSize": 1}
    return entry


def listed(model_id, downloads=0, trending=0, task="text-generation", **more):
    scores = {"downloads": downloads, "trendingScore": trending}
    return {"id": model_id, "pipeline_tag": task, "gated": False, "tags": [], **scores, **more}


def refuse(status, **headers):
    return lambda request: request.send(b'{"error": "no"}', status, headers)


def hang(request):
    with suppress(OSError):
        request.connection.recv(1)  # Returns when the client gives up.


def trickle(request):
    request.send(b"", headers={"Content-Length": 1000})
    for _ in range(200):
        request.wfile.write(b" ")
        time.sleep(0.05)


def drip_headers(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    for _ in range(200):
        request.wfile.write(b"a")
        time.sleep(0.05)


def reset(request):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.rfile.close()
    request.connection.close()


def html(request):
    request.send(b"<html>Sign in to the guest network</html>")
