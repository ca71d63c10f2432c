"""Training, adapting and scoring."""

import json
import signal
import threading

import ngalan
import pytest


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "train.conll"
    path.write_text("Si O\nAna B-PER\nsa O\nCebu B-LOC\n\nBaha O\nsa O\nkilid B-LOC\n")
    return path


def test_training_writes_the_commands_model(command, corpus, tmp_path):
    model = ngalan.train({"ceb": corpus}, tmp_path / "ours.model", epochs=1, threads=1)
    theirs = tmp_path / "theirs.model"
    command("train", f"ceb={corpus}", "--epochs=1", "--threads=1", "-o", theirs)
    assert model.read_bytes() == theirs.read_bytes()
    assert ngalan.load("ceb", model=model)("Baha sa Cebu").entities[-1].label == "LOC"


def test_adapting_writes_the_commands_model(command, tmp_path):
    text, theirs = tmp_path / "news.txt", tmp_path / "theirs.model"
    text.write_text("Baha sa Cebu.\n")
    model = ngalan.adapt(text, "ceb", tmp_path / "ours.model", threads=1)
    command("adapt", text, "--lang=ceb", "--threads=1", "-o", theirs)
    assert model.read_bytes() == theirs.read_bytes()


def test_ctrl_c_stops_training(corpus, tmp_path):
    model = tmp_path / "endless.model"
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
        ngalan.train({"ceb": corpus}, model, init=None, epochs=10**7, threads=1)
    assert not model.exists()


def test_faulty_plans_are_refused(corpus, tmp_path):
    with pytest.raises(FileNotFoundError):
        ngalan.train({"ceb": corpus}, tmp_path / "absent" / "x.model")
    with pytest.raises(ValueError, match="speed"):
        ngalan.train({"ceb": corpus}, tmp_path / "x.model", settings={"speed": 11})
    with pytest.raises(ValueError, match="epochs must be at least 1"):
        ngalan.train({"ceb": corpus}, tmp_path / "x.model", epochs=0)
    with pytest.raises(TypeError, match="languages"):
        ngalan.train(corpus, tmp_path / "x.model")


def test_scores_are_the_commands(cebuano, command, corpus, tmp_path):
    predicted = tmp_path / "predicted.conll"
    command("tag", corpus, "--lang=ceb", "-o", predicted)
    expected = json.loads(command("eval", corpus, predicted, "--json").stdout)
    scores = ngalan.evaluate(corpus, cebuano)
    assert scores == ngalan.evaluate(corpus, predicted)
    assert 0 < scores.overall.f1 == pytest.approx(expected["f1"])
    assert scores.labels["LOC"].gold == 2
