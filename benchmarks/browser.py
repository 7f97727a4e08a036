"""Times building and validating in the playground under Chromium, and natively. Prints medians of five seeds."""

import shutil
import threading
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from hearth.playground.catalog import catalog
from hearth.playground.server import server_for
from hearth.playground.static_site import write_site
from hearth.playground.workbench import Workbench

CASES = ("inn", "shore", "settlement")
SEEDS = "01234"


def seconds_in_browser(page: Page, seed: str) -> float:
    page.fill("#seed", seed)
    page.click("#run")
    return seconds_shown(page)


def seconds_shown(page: Page) -> float:
    """Wait for the page's run to end, and return the time that it reports."""
    page.wait_for_selector("body[data-busy=false]")
    return float(page.get_attribute("#facts", "data-seconds") or "nan")


def compare(page: Page) -> None:
    print("| Program | Browser | Native | Ratio |\n|---|---|---|---|")
    workbench = Workbench()
    examples = catalog()["examples"]
    page.screenshot()
    first = seconds_shown(page)
    native = workbench.run(examples["settlement"]["source"], "0", {})["seconds"]
    print(f"| settlement, first run | {first:.2f} s | {native:.2f} s | {first / native:.1f} |")
    for name in CASES:
        # Each side first runs another seed, which fills its block tables.
        page.fill("#seed", "9")
        page.select_option("#example", name)
        page.wait_for_selector("body[data-busy=false]")
        workbench.run(examples[name]["source"], "9", {})
        pairs = []
        for seed in SEEDS:
            page.screenshot()  # without a graphics card, drawing the last scene would take both cores
            native = workbench.run(examples[name]["source"], seed, {})["seconds"]
            pairs.append((seconds_in_browser(page, seed), native))
        browser, native = map(median, zip(*pairs, strict=True))
        print(f"| {name} | {browser:.2f} s | {native:.2f} s | {median(one / other for one, other in pairs):.1f} |")


def main() -> None:
    with TemporaryDirectory() as site, sync_playwright() as playwright, server_for(Path(site), 0) as server:
        write_site(Path(site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector("body[data-busy=false]")
        compare(page)
        server.shutdown()


if __name__ == "__main__":
    main()
