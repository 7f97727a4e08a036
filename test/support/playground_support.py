"""Driving the playground as a visitor does."""

from pathlib import Path

from hearth.corpus import Program
from hearth.playground.catalog import catalog

EXAMPLES = catalog()["examples"]


def natively(source, seed, **options):
    return Program("program.py", source.encode()).load()(seed, **options)


def a_pane(scene):
    panes = (pos for pos, state in scene.blocks.items() if state.name.endswith("glass_pane"))
    return next(pos for pos in panes if scene.at(*pos).chain[0].kind == "window")


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.errors, self.requests = page, address, [], []
        page.set_default_timeout(180_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.context.on("request", lambda request: self.requests.append(request.url))

    def open(self, fragment):
        self.page.goto("about:blank")
        self.page.goto(self.address + fragment)
        self.wait()

    def wait(self):
        self.page.wait_for_selector("body[data-busy=false]")

    def text(self, selector):
        return self.page.text_content(selector)

    def press(self, selector):
        self.page.click(selector)
        self.wait()

    def choose(self, example, seed=0):
        """Choosing an example runs it."""
        self.page.fill("#seed", str(seed))
        self.page.select_option("#example", example)
        self.page.evaluate("new Promise(setTimeout)")
        self.wait()

    def write(self, source):
        self.page.click(".cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)

    def run(self, seed=None, **typed):
        if seed is not None:
            self.page.fill("#seed", str(seed))
        for name, value in typed.items():
            self.page.fill(f"[name={name}]", str(value))
        self.press("#run")

    def inspect(self, pos):
        self.page.click("[aria-controls=block]")
        self.page.fill("#position", written := " ".join(map(str, pos)))
        self.page.press("#position", "Enter")
        self.page.wait_for_selector(f"#at:text-is('at {written}')")
        return self.shown_block()

    def shown_block(self):
        chain = [each.get_attribute("data-id") for each in self.page.locator("#chain > li > button").all()]
        return self.text("#state"), chain

    def highlight(self, component):
        """Gives the number of its cells."""
        self.page.click(button := f"#chain button[data-id='{component}']")
        self.page.wait_for_selector(f"{button}[aria-current=true]")
        return int(self.text("#inspector .size").split()[0].replace(",", ""))

    def download(self, folder, *extensions):
        paths = []
        for extension in extensions:
            with self.page.expect_download() as download:
                self.press(f"[data-extension='{extension}']")
            download.value.save_as(path := Path(folder, download.value.suggested_filename))
            paths.append(path)
        return paths

    def give(self, *paths):
        self.page.set_input_files("#files", paths)
        self.wait()

    def picture(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self.page.locator("#canvas").screenshot(
            mask=[self.page.locator("#status")], style="#status { width: 90% }"
        )

    @property
    def can_download(self):
        (enabled,) = {each.is_enabled() for each in self.page.locator("#downloads button").all()}
        return enabled
