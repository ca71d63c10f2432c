"""What the tests share: awkward texts, and the command line's answers for them."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import ngalan
import pytest


@pytest.fixture(scope="session", autouse=True)
def hear_ctrl_c():
    """A shell starts background jobs with Ctrl-C ignored, and the tests that send it would hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def command():
    """Runs the installed `ngalan` command."""

    def run(*arguments, stdin=""):
        executable = Path(sys.executable).with_name("ngalan")
        return subprocess.run(
            [executable, *arguments], input=stdin, capture_output=True, text=True, check=False
        )

    return run


@pytest.fixture(scope="session")
def cebuano():
    return ngalan.load("ceb")


@pytest.fixture(scope="session")
def awkward(command):
    """Each text, with the entities that the command finds in it."""
    texts = [
        "Miabot si Maria Santos sa Cebu.",
        "",
        " \r\n\t",
        "🙏🏽 Baha sa Cebu\r\nug sa Davao niadtong Enero 5, 2020",
        "\ufeffSi Jose\u0301 Rizal\x00 sa Manila\u200b.",
        "አዲስ አበባ, القاهرة ug Cebu <b>&amp;</b>",
    ]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    answers = command("tag", "--lang", "ceb", "--from", "jsonl", stdin=lines).stdout.split("\n")
    entities = [json.loads(answer)["entities"] for answer in answers[:-1]]
    assert sum(map(len, entities)) >= 6
    return dict(zip(texts, entities, strict=True))


@pytest.fixture
def names(tmp_path):
    """A table that holds the place `zorb`."""
    path = tmp_path / "places.csv"
    path.write_text("name,label\nzorb,LOC\n")
    return path


@pytest.fixture
def pack(tmp_path):
    """A pack whose grammar takes `blick` for a person, and never finishes after `boom`."""
    folder = tmp_path / "pack"
    (folder / "grammar").mkdir(parents=True)
    (folder / "pack.toml").write_text('name = "Test"\nlanguage = "ceb"\nextends = ["base"]\n')
    (folder / "grammar" / "neighbours.jape").write_text(
        "Phase: Own\nInput: Token\nOptions: control = all\n"
        'Rule: Blick\n({Token.string == "blick"}):name --> :name.Name = {label = PER, score = 0.9}\n'
        'Rule: Greedy\n{Token.string == "boom"} (({Token}):a | {Token})+ --> {}\n'
    )
    return folder
