"""The page of `serve` in a real browser. `scripts/test_pages.sh` runs this."""

import os
import shutil
import subprocess
from collections.abc import Iterator

import pytest
from playwright.sync_api import expect, sync_playwright

TOKEN = "0123456789abcdef"
TEXT = "🙏 Miabot si Maria Santos sa Cebu.\n<b>baha</b> sa Cebu."


@pytest.fixture
def address() -> Iterator[str]:
    command = [os.environ["NGALAN"], "serve", "--port", "0", "--engine", "rules"]
    environment = {**os.environ, "NGALAN_TOKEN": TOKEN}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        yield server.stderr.readline().split()[-1]
        server.terminate()


def test_asks_for_the_token_and_marks_names_in_unaltered_text(address: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.get_by_label("Token").fill(TOKEN)
        page.get_by_label("Text").fill(TEXT)
        expect(page.locator("option[value=ceb]")).to_be_attached()
        page.get_by_label("Language").fill("cebuano")
        page.get_by_role("button").click()
        expect(page.locator("mark")).to_have_text(["Maria Santos", "Cebu", "Cebu"])
        assert page.locator("#marked").text_content() == TEXT
        expect(page.locator("#names td").nth(2)).to_have_text("2")
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/serve.png")

        page.get_by_label("Language").fill("no such language")
        page.get_by_label("Text").press("Control+Enter")
        expect(page.get_by_role("status")).to_contain_text("not a language code")
