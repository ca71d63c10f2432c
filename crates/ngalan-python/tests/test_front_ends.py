"""The command, the Rust library, Python, HTTP and Spark find the same entities."""

import http.client
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from ngalan.spark import with_entities

# Built by scripts/test_python.sh.
LIBRARY_EXAMPLE = Path(__file__).parents[3] / "target/debug/examples/tag_jsonl"

TEXTS = [
    "Miabot si Maria Santos sa Cebu.",
    "",
    " \r\n\t",
    "🙏🏽 Baha sa Cebu\r\n\r\nug sa Davao\rniadtong Enero 5, 2020",
    '\ufeffSi Dr. Jose\u0301 Rizal\x00 sa "Manila"\\',
    # Longer than a batch, and than the window in which names are matched.
    "Miabot si Maria Santos sa Cebu niadtong Mayo 3, 2003. 🙏\n" * 2500,
    "\u202eአዲስ አበባ። القاهرة กรุงเทพ Ma\u200bni\u00adla\u2028<b>&amp;</b></script>",
    "MIABOT SI MARIA SANTOS SA CEBU",
    "Santos",
    "x" * 5000 + " sa Cebu",
    "sa Cebu " * 600,
]
LINES = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)


@pytest.fixture
def post():
    """Calls a service on a free port of loopback."""
    arguments = [sys.executable, "-m", "ngalan", "serve", "--port=0", "--lang=ceb"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split("http://")[1].strip()
            connection = http.client.HTTPConnection(address, timeout=120)

            def call(path, body):
                connection.request("POST", path, json.dumps(body))
                return json.load(connection.getresponse())

            yield call
        finally:
            server.kill()


def of_objects(objects):
    return [tagged["entities"] for tagged in objects]


def of_lines(lines):
    return of_objects(map(json.loads, lines.split("\n")[:-1]))


def of_documents(documents):
    return [[entity._asdict() for entity in document.entities] for document in documents]


def test_every_front_end_finds_the_commands_entities(cebuano, command, spark, post):
    expected = of_lines(command("tag", "--lang=ceb", "--from=jsonl", stdin=LINES).stdout)
    assert sum(map(bool, expected)) >= 8
    for text, entities in zip(TEXTS, expected, strict=True):
        assert all(text[entity["start"] : entity["end"]] == entity["text"] for entity in entities)

    printed = subprocess.check_output([LIBRARY_EXAMPLE, "ceb"], input=LINES, encoding="utf-8")
    frame = spark.createDataFrame([(text,) for text in TEXTS], "text string")
    rows = with_entities(frame, "ceb").collect()
    with ThreadPoolExecutor(2) as pool:
        found = {
            "library": of_lines(printed),
            "Python, one by one": of_documents(map(cebuano, TEXTS)),
            "Python, as a stream": of_documents(cebuano.pipe(TEXTS)),
            "Python, on threads": of_documents(pool.map(cebuano, TEXTS)),
            "HTTP, one by one": of_objects(post("/v1/tag", {"text": text}) for text in TEXTS),
            "HTTP, as a batch": of_objects(
                post("/v1/tag/batch", {"documents": TEXTS})["documents"]
            ),
            "Spark": of_objects(row.asDict(recursive=True) for row in rows),
        }
    assert [front_end for front_end, entities in found.items() if entities != expected] == []
    assert [(row.text, row.entities_error) for row in rows] == [(text, None) for text in TEXTS]
