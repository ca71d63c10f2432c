"""What the tests share: the command, Spark, and a user's own files."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import ngalan
import pytest
from pyspark.sql import SparkSession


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


@pytest.fixture(scope="module")
def master():
    return "local[2]"


@pytest.fixture(scope="module")
def spark(master):
    """A session that listens on loopback alone."""
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    quick_start = "-XX:TieredStopAtLevel=1"
    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": quick_start,
        "spark.executor.extraJavaOptions": quick_start,
        "spark.ui.enabled": "false",
    }
    session = SparkSession.builder.master(master).config(map=options).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def names(tmp_path):
    """A table that holds the place `zorb`."""
    path = tmp_path / "places.csv"
    path.write_text("name,label\nzorb,LOC\n")
    return path


@pytest.fixture
def pack(tmp_path):
    """A pack that takes `blick` for a person, and never finishes after `boom`.

    That grammar is in a folder that it extends by way of another, and all three share a parent.
    """
    extends = {"pack": "../between", "between": tmp_path / "packs/last", "last": "ceb"}
    for name, other in extends.items():
        folder = tmp_path / "packs" / name
        (folder / "grammar").mkdir(parents=True)
        (folder / "pack.toml").write_text(f"name = '{name}'\nextends = ['{other}']\n")
    (folder / "grammar" / "neighbours.jape").write_text(
        "Phase: Own\nInput: Token\nOptions: control = all\n"
        'Rule: Blick\n({Token.string == "blick"}):name --> :name.Name = {label = PER, score = 0.9}\n'
        'Rule: Greedy\n{Token.string == "boom"} (({Token}):a | {Token})+ --> {}\n'
    )
    return folder.with_name("pack")
