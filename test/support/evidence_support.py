"""What the tests of the evidence layer share."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import indent
from threading import Thread
from typing import NamedTuple

from cli_support import invoke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.confinement.child import Child
from hearth.evidence.confinement.sandbox import SandboxLimits
from hearth.evidence.keys import public_hex

ROOT = Path(__file__).parents[2]
KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC = public_hex(KEY)


def hearth(*arguments, code=0):
    return json.loads(invoke(*arguments, "--json", code=code).stdout)


@contextmanager
def loaded(body, **confines):
    """Yield a call of a confined function `f(x)` that has this body."""
    source = f"import os, pathlib, socket, sys\ndef f(x):\n{indent(body, '    ')}"
    with Child("hearth.evidence.ladder.sandbox_side:Implementation", SandboxLimits(**confines)) as child:
        child.call("load", "guest.py", source.encode(), "f")
        yield lambda x=None: child.call("run", [x], {})


class Response(NamedTuple):
    body: object
    status: int = 200
    retry_after: str | None = None


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content} | message,
    }
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    heading = {"id": "1", "object": "chat.completion", "created": 0, "model": "scripted"}
    return Response(heading | {"choices": [choice], "usage": usage})


def failure(status, message="scripted", retry_after=None):
    return Response({"error": {"message": message}}, status, retry_after)


@contextmanager
def scripted_endpoint(script):
    """A chat endpoint on loopback. `script(request)` gives a reply's text, an HTTP error's number, or a `Response`."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(request := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            reply = script(request)
            if not isinstance(reply, Response):
                reply = failure(reply) if isinstance(reply, int) else completion(reply)
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            if reply.retry_after:
                self.send_header("Retry-After", reply.retry_after)
            self.end_headers()
            self.wfile.write(reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
