"""Loading, tagging, and what goes wrong."""

import itertools
import json
import multiprocessing
import pickle
import shutil

import ngalan
import pandas
import pytest


def test_half_an_emoji_is_one_character(cebuano, command):
    text = "\ud83d Baha sa Cebu"
    tagged = command("tag", "-l", "ceb", "--from", "jsonl", stdin=json.dumps({"text": text}))
    assert [e._asdict() for e in cebuano(text).entities] == json.loads(tagged.stdout)["entities"]
    assert cebuano(text).entities[-1][:3] == (10, 14, "Cebu")


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_stream_comes_in_order(names, threads):
    pipeline = ngalan.load("ceb", names=names, engine="names")
    texts = (f"{number} zorb" for number in itertools.count())
    documents = itertools.islice(pipeline.pipe(texts, threads=threads), 5000)
    starts = [document.entities[0].start for document in documents]
    assert starts == [len(str(number)) + 1 for number in range(5000)]


def test_a_pickle_carries_the_users_files(names, pack):
    pipeline = ngalan.load("ceb", names=names, pack=pack, engine="rules")
    expected = pipeline("si blick sa zorb")
    assert [entity.text for entity in expected.entities] == ["blick", "zorb"]
    names.unlink()
    shutil.rmtree(pack.parent)
    copy, document = pickle.loads(pickle.dumps((pipeline, expected)))
    assert copy(expected.text) == document == expected
    assert pickle.loads(pickle.dumps(pipeline)) is copy


def test_a_used_pipeline_works_after_fork(cebuano):
    expected = cebuano("Baha sa Cebu.")
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(cebuano(expected.text)), daemon=True)
    child.start()
    assert answers.get(timeout=120) == expected


def test_a_notebook_shows_text_as_text(cebuano):
    page = cebuano("<script> Baha sa Cebu.")._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert ">Cebu <bdi" in page


def test_each_fault_has_its_exception(tmp_path):
    junk = tmp_path / "junk.csv"
    junk.write_text("name,label\nzorb,\n")
    with pytest.raises(ngalan.LanguageError):
        ngalan.load("no such language")
    with pytest.raises(ValueError, match="not an engine"):
        ngalan.load("ceb", engine="fast")
    with pytest.raises(FileNotFoundError, match="absent.model"):
        ngalan.load("ceb", model=tmp_path / "absent.model")
    with pytest.raises(ngalan.ModelError, match="junk.csv"):
        ngalan.load("ceb", model=junk)
    with pytest.raises(ngalan.PackError, match="pack.toml"):
        ngalan.load("ceb", pack=tmp_path)
    with pytest.raises(ngalan.InputError, match="no label"):
        ngalan.load("ceb", names=junk, engine="names")


def test_wrong_calls_are_refused(cebuano):
    with pytest.raises(TypeError, match="not float"):
        list(cebuano.pipe(["Cebu", float("nan")]))
    with pytest.raises(TypeError, match="many texts"):
        cebuano.pipe("Cebu")
    with pytest.raises(TypeError, match="one column"):
        cebuano.pipe(pandas.DataFrame({"text": ["Cebu"]}))
    with pytest.raises(TypeError, match="`pipe` tags many"):
        cebuano(["Cebu"])
    with pytest.raises(ValueError, match="at least 1"):
        cebuano.pipe([], threads=0)


def test_a_language_without_a_pack_warns():
    with pytest.warns(ngalan.Notice, match="no pack"):
        ngalan.load("fin", engine="names")


def test_the_command_keeps_its_exit_statuses(command, tmp_path):
    assert command("--version").stdout == f"ngalan {ngalan.__version__}\n"
    assert command("convert", tmp_path / "absent.conll", "--to", "jsonl").returncode == 1
    assert command("tag").returncode == 2


def test_sounds_are_the_commands(command):
    assert ngalan.ipa("አዲስ አበባ", "am") + "\n" == command("ipa", "-l", "am", stdin="አዲስ አበባ").stdout
    assert ngalan.ipa("h a", "es") + "\n" == command("ipa", "-l", "es", stdin="h a").stdout
    nasal, vowel = ngalan.features("ma", "ceb")
    assert (nasal.ipa, nasal.features["nas"], vowel.features["syl"]) == ("m", 1, 1)
