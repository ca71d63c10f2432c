"""The service on loopback. CPU time is the server's, from its launch to its last answer."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any, NamedTuple

from benchmarks import clock
from benchmarks.bench import Bench, require
from benchmarks.clock import Timed
from benchmarks.interfaces.job import Entities, Job, entities_of

HOST = "127.0.0.1"
BATCH_DOCUMENTS = 1000


class Server(NamedTuple):
    pid: int
    port: int


@contextmanager
def serve(bench: Bench, job: Job, threads: int) -> Iterator[Server]:
    options = ["--port", "0", "--lang", job.text.lang, "--threads", str(threads), *job.flags()]
    with subprocess.Popen([bench.command, "serve", *options], stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            addresses = (re.search(rb"http://\S+:(\d+)", line) for line in process.stderr)
            address = next(filter(None, addresses), None)
            if not address:
                raise ChildProcessError("the service did not start")
            yield Server(process.pid, int(address[1]))
        finally:
            process.kill()


def single(bench: Bench, job: Job) -> Timed[Entities]:
    cpu, wall, answers = _post(bench, job, "/v1/tag", [{"text": t} for t in job.text.lines])
    return Timed(cpu, wall, entities_of(answers))


def batch(bench: Bench, job: Job) -> Timed[Entities]:
    lines = job.text.lines
    starts = range(0, len(lines), BATCH_DOCUMENTS)
    bodies = [{"documents": lines[start : start + BATCH_DOCUMENTS]} for start in starts]
    cpu, wall, answers = _post(bench, job, "/v1/tag/batch", bodies)
    return Timed(cpu, wall, entities_of(d for answer in answers for d in answer["documents"]))


def _post(bench: Bench, job: Job, path: str, bodies: list[Any]) -> Timed[list[Any]]:
    answers, start = [], time.perf_counter()
    with serve(bench, job, 1) as server, closing(HTTPConnection(HOST, server.port)) as connection:
        for body in bodies:
            connection.request("POST", path, json.dumps(body, ensure_ascii=False).encode())
            response = connection.getresponse()
            answers.append(json.load(response))
            require(response.status == HTTPStatus.OK, f"the status is {response.status}")
        return Timed(clock.process_cpu(server.pid), time.perf_counter() - start, answers)
