"""The two pages in a real browser, opened from files. `scripts/test_pages.sh` runs this."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

EXAMPLE = Path(__file__).parents[4] / "examples/inbox"
PHONE: ViewportSize = {"width": 360, "height": 700}
UYGHUR = "تۈنۈگۈن ئۈرۈمچىدە قاتتىق يامغۇر ياغدى. قەشقەر شەھىرىگە 3 ماشىنا ياردەم يېتىپ كەلدى."
AMHARIC = "ጥቅምት 24 2013 በመቐለ ከተማ ከባድ ዝናብ ጣለ። አቶ ታደሰ ወርቁ ከአዲስ አበባ እርዳታ ይዘው መጡ።"
MARKUP = (
    'Si Ana Lim </script><script>alert(1)</script> ug <img src=x onerror="alert(2)"> <!-- Cebu.'
)

Json = dict[str, Any]


class Project:
    """An inbox and its results."""

    def __init__(self, folder: Path, language: str, text: str | None = None) -> None:
        self.inbox, self.results, self.language = folder / "inbox", folder / "crisis", language
        if text is None:
            shutil.copytree(EXAMPLE, self.inbox)
        else:
            self.inbox.mkdir()
            (self.inbox / "news.txt").write_text(text, "utf-8")
        self.scan()

    def run(self, *arguments: str) -> None:
        command = [str(Path(os.environ["NGALAN"]).resolve()), *arguments]
        subprocess.run(command, cwd=self.inbox.parent, check=True)

    def scan(self) -> dict[str, Json]:
        self.run("scan", "inbox", "--lang", self.language, "--engine", "rules", "-o", "crisis")
        lines = (self.results / "names.jsonl").read_text("utf-8").splitlines()
        return {row["name"]: row for row in map(json.loads, lines)}

    def review(self, page: Page, *options: str) -> None:
        self.run("review", "crisis", *options)
        page.goto((self.results / "review.html").as_uri())
        page.keyboard.type("Ana\n")

    def browse(self, page: Page) -> None:
        page.goto((self.results / "names.html").as_uri())

    def download(self, page: Page, key: str = "d") -> list[Json]:
        with page.expect_download() as download:
            page.keyboard.press(key)
        download.value.save_as(path := self.inbox / download.value.suggested_filename)
        answers = json.loads(path.read_text("utf-8"))["answers"]
        return [answer for answer in answers if answer["kind"] != "skip"]


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that must raise no error, open no dialog and load nothing."""
    page = browser.new_page(viewport={"width": 1100, "height": 660})
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda message: faults.append(message.text))
    page.add_init_script("alert = console.error")
    page.on("request", lambda got: None if got.is_navigation_request() else faults.append(got.url))
    yield page
    page.close()
    assert faults == []


def press(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)


def skip_to(page: Page, selector: str) -> None:
    while not page.locator(selector).count():
        assert "Thank you" not in page.inner_text("h1"), f"no question has {selector}"
        press(page, "s")


def look(page: Page, name: str) -> None:
    """Checks that the page fits the window's width, and takes a picture if asked to."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_a_review_by_keyboard_survives_a_reload(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb")
    project.review(page)
    look(page, "card")
    name = page.inner_text("h1")
    press(page, "0", "z", "3")
    page.reload()
    expect(page.locator("header")).to_contain_text("2 of")
    assert [answer["label"] for answer in project.download(page)] == ["ORG"]
    row = next(row for row in project.scan().values() if name in row["variants"])
    assert (row["label"], row["reason"]) == ("ORG", "confirmed by Ana")


def test_keys_are_physical_and_a_held_one_answers_once(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb")
    project.review(page)
    for repeat in (False, True):
        page.dispatch_event("h1", "keydown", {"key": "&", "code": "Digit1", "repeat": repeat})
    assert [answer["label"] for answer in project.download(page)] == ["PER"]


def test_boundaries_and_single_places_are_corrected(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb", "🙏 Miabot si Leo Pairat dato. Tua sila sa Bayawan karon.")
    project.review(page)
    while (heading := page.inner_text("h1")) != "Thank you":
        if heading == "Leo Pairat":
            press(page, "b", "Shift+ArrowRight")
            look(page, "boundary")
            press(page, "1")
        else:
            press(page, *(["o", "3"] if heading == "Bayawan" else ["s"]))
    assert {answer["kind"] for answer in project.download(page)} == {"name", "mention"}
    labels = {name: row["label"] for name, row in project.scan().items()}
    assert labels == {"Leo Pairat dato": "PER", "Bayawan": "ORG"}


def test_a_sentence_is_marked_by_keyboard(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb", "🙏 tua sa bukid tanawan si Leo Pairat.")
    project.review(page)
    skip_to(page, "[data-kind=sentence]")
    press(page, *["ArrowRight"] * 4, "Shift+ArrowRight", "2")
    look(page, "sentence")
    press(page, "Enter")
    assert project.download(page, "Enter")[0]["names"][0] == {"start": 9, "end": 22, "label": "LOC"}
    assert project.scan()["bukid tanawan"]["status"] == "confirmed"


def test_uyghur_runs_right_to_left_on_a_phone(page: Page, tmp_path: Path) -> None:
    page.set_viewport_size(PHONE)
    project = Project(tmp_path, "uig", UYGHUR)
    project.review(page)
    skip_to(page, "[data-kind=sentence]")
    words = page.locator(".word")
    assert set(words.all_inner_texts()) - {"."} <= set(UYGHUR.replace(".", "").split())
    first, second = (words.nth(at).bounding_box() for at in (0, 1))
    assert first and second and first["x"] > second["x"]
    press(page, "ArrowLeft", "ArrowLeft")
    expect(words.nth(1)).to_have_class("word selected")
    words.nth(3).click()
    look(page, "uyghur")
    page.get_by_role("button", name="Organisation").click()
    expect(page.locator("mark[data-label=ORG] .word")).to_have_count(3)
    for button in page.locator("footer button").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_a_non_speaker_gets_latin_letters_and_no_sentences(page: Page, tmp_path: Path) -> None:
    page.set_viewport_size(PHONE)
    project = Project(tmp_path, "amh", AMHARIC)
    project.review(page, "--non-speaker")
    expect(page.locator(".word small").first).to_be_visible()
    look(page, "amharic")
    press(page, "l")
    expect(page.locator(".word small").first).to_be_hidden()
    assert '"kind":"sentence"' not in (project.results / "review.html").read_text("utf-8")
    project.browse(page)
    page.keyboard.type("adis ab")
    page.locator("nav button").click()
    expect(page.locator("article mark")).to_have_text("አዲስ አበባ")
    look(page, "amharic-name")


def test_markup_in_the_text_stays_text(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb", MARKUP)
    project.review(page)
    skip_to(page, "h1:has-text('Ana Lim')")
    expect(page.locator("main")).to_contain_text("</script>")
    assert page.locator("img").count() == 0
    project.browse(page)
    page.keyboard.type("Ana")
    expect(page.locator("blockquote")).to_contain_text("</script>")
    assert page.locator("img").count() == 0


def test_without_storage_the_page_warns_and_still_downloads(page: Page, tmp_path: Path) -> None:
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('refused'); }")
    project = Project(tmp_path, "tiv", "Tor Akaazua va sha 5 Utarwe 2021.")
    project.review(page)
    expect(page.get_by_role("alert")).to_contain_text("Download them")
    press(page, "Tab", "Tab")
    page.keyboard.type("Utarwe")
    look(page, "months")
    press(page, *["Tab"] * 10, "Enter", "Tab", "Tab", "Enter")
    assert project.download(page)[0]["months"][2] == "Utarwe"
    assert project.scan()["5 Utarwe 2021"]["date"] == "2021-03-05"


def test_names_are_searched_and_a_merge_is_undone(page: Page, tmp_path: Path) -> None:
    project = Project(tmp_path, "ceb")
    project.browse(page)
    look(page, "names")
    page.keyboard.type("DAGOHÓY")
    expect(page.locator("nav button")).to_have_count(1)
    expect(page.locator("article")).to_contain_text("messages.csv: row 8")
    press(page, "ArrowDown", "Enter", "Tab", "Enter", "Tab", "Tab")
    project.download(page, "Enter")
    assert {"Dagohoy", "Perla Dagohoy"} <= project.scan().keys()
