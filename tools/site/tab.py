"""A browser tab with the static edition in it, for tests and the benchmark."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import BrowserContext, Frame

_PRESS = """(button) => new Promise((resolve) => {
  const root = document.documentElement;
  new MutationObserver(() => root.ariaBusy || resolve()).observe(root, { attributeFilter: ["aria-busy"] });
  button.click();
})"""


class Tab:
    def __init__(self, context: BrowserContext, url: str) -> None:
        self.page = context.new_page()
        self.page.goto(url)
        self.wait()

    def wait(self) -> None:
        """Until it has started."""
        self.page.wait_for_selector("#keeping:visible, #again:visible")
        if self.page.is_visible("#again"):
            raise RuntimeError(self.page.text_content("#stage"))

    @property
    def app(self) -> Frame:
        return self.page.frame("game")

    @property
    def turn(self) -> int:
        return int(self.app.get_attribute("#question", "data-turn"))

    def go(self, path: str) -> None:
        """As if this were typed after the # of the address."""
        self.page.evaluate("(path) => location.hash = path", path)
        self.app.wait_for_url(f"**/app{path}")

    def press(self, selector: str) -> None:
        """A form's button, until the reply is on the screen."""
        self.app.locator(selector).first.evaluate(_PRESS)

    def bring_in(self, path: Path) -> None:
        self.app.set_input_files(".bring-in [type=file]", path)
        self.app.wait_for_selector("#question")

    def download(self, by: Callable[[], object]) -> tuple[str, Path]:
        with self.page.expect_download() as started:
            by()
        return started.value.suggested_filename, started.value.path()

    def save_copy(self) -> Path:
        return self.download(lambda: self.page.click("#save"))[1]
