"""Make the README's first two pictures from the real app: `python -m benchmarks.animation`."""

import io
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page

from ariel_core.files import write_atomically
from benchmarks.server import chromium, serving

ASSETS = Path(__file__).parents[1] / "assets"
SIZE = (960, 540)


class Film:
    """A frame after each small act. A screenshot has no pointer, so one is drawn in."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[tuple[Image.Image, int]] = []
        self.pointer = (600.0, 300.0)

    def shoot(self, milliseconds: int, wait: int = 0) -> None:
        self.page.wait_for_timeout(wait)
        frame = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        x, y = self.pointer
        arrow = [(x, y), (x, y + 22), (x + 6, y + 16), (x + 15, y + 16)]
        ImageDraw.Draw(frame).polygon(arrow, "black", "white")
        self.frames.append((frame.resize(SIZE, Image.Resampling.LANCZOS), milliseconds))

    def glide(self, x: float, y: float, frames: int = 5) -> None:
        for left in range(frames, 0, -1):
            here = self.pointer
            self.pointer = here[0] + (x - here[0]) / left, here[1] + (y - here[1]) / left
            self.page.mouse.move(*self.pointer)
            self.shoot(110)

    def gif(self) -> bytes:
        (first, *rest), durations = zip(*self.frames, strict=True)
        content = io.BytesIO()
        first.save(content, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        return content.getvalue()


def act(film: Film) -> None:
    page = film.page
    film.shoot(2200, wait=3000)
    film.glide(1050, 238)
    page.mouse.click(*film.pointer)
    film.shoot(1400, wait=400)
    film.glide(640, 490, 3)
    for _ in range(2):
        page.mouse.wheel(0, -260)
        film.shoot(1300, wait=2000)
    film.glide(330, 84, 3)
    for word in ["What ", "color ", "is the ", "cat?"]:
        page.get_by_role("searchbox").press_sequentially(word)
        film.shoot(1200, wait=2200)
    page.keyboard.press("Enter")
    film.shoot(1600, wait=2200)
    film.glide(150, 560, 2)
    page.mouse.down()
    film.glide(1100, 540, 5)
    page.mouse.up()
    film.shoot(3200, wait=3000)


def main() -> None:
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(server.url)
        page.locator(".labels li").first.wait_for()
        film = Film(page)
        act(film)
        page.set_viewport_size({"width": 1280, "height": 640})
        page.goto(f"{server.url}/ariel/map#model=replies-number")
        page.locator(".pane[aria-busy=false]").wait_for()
        write_atomically(ASSETS / "replies.png", page.screenshot())
    write_atomically(ASSETS / "map.gif", film.gif())


if __name__ == "__main__":
    main()
