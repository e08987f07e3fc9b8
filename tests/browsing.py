"""A browser that notes every console error, and every request to another host."""

from contextlib import contextmanager

from playwright.sync_api import expect
from serving import best_move

from tilewright import Rules
from tilewright.game.moves import parse_move

expect.set_options(timeout=60_000)


class Tab:
    def __init__(self, browser, host, axe, *, phone=False, dark=False, person=None):
        self.host, self.faults, self._axe, self._expected = host, [], axe, ()
        context = browser.new_context(
            base_url=host.url,
            viewport={"width": 390, "height": 844} if phone else {"width": 1440, "height": 900},
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        cookies = person.cookies.items() if person else ()
        context.add_cookies([{"name": n, "value": value, "url": host.url} for n, value in cookies])
        self.page = page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._heard)
        page.on("websocket", lambda socket: self._sent_to(socket.url.replace("ws", "http", 1)))
        context.on("request", lambda request: self._sent_to(request.url))

    def _heard(self, message):
        if message.type == "error" and not any(text in message.text for text in self._expected):
            self.faults.append(message.text)

    def _sent_to(self, url):
        if not url.removeprefix("blob:").startswith(f"{self.host.url}/"):
            self.faults.append(f"a request to {url}")

    @contextmanager
    def expecting(self, *texts):
        """Chromium itself logs each refused or failed request, and no script can stop it."""
        self._expected = texts
        yield
        self.page.evaluate("0")
        self._expected = ()

    def check_access(self):
        self.page.evaluate(self._axe)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [x for x in found if x["impact"] in ("serious", "critical")]
        assert [(x["id"], x["nodes"][0]["html"]) for x in serious] == [], self.page.url
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def shows(self, selector, text):
        expect(self.page.locator(selector).first).to_contain_text(text)

    def press(self, name, within="body"):
        button = self.page.locator(within).get_by_role("button", name=name, exact=True)
        button.wait_for()
        self.page.wait_for_load_state()  # or its script may not be listening yet
        button.click()

    def view(self):
        return self.page.request.get(f"/api/games/{self.page.url.split('/')[-1]}").json()

    def rack(self):
        tiles = self.page.locator("#rack .tile:not(.out)").all_text_contents()
        return "".join(tile or "?" for tile in tiles)

    def tentative(self):
        squares = self.page.locator(".square-of-board:has(.tentative)").all()
        return " ".join(x.get_attribute("id")[7:] + x.text_content() for x in squares)

    def type_play(self, move):
        play = parse_move(move, Rules().tiles.alphabet)
        for _ in range(1 + play.down):
            self.page.click(f"#square-{next(iter(play.placed()))}")
        for tile in play.tiles:
            self.page.keyboard.press(f"Shift+{tile}" if tile.islower() else tile.lower())

    def take_turn(self):
        """The engine's move, made with the page's own controls."""
        view = self.view()
        move, lines = best_move(view), self.page.locator("#sheet li")
        expect(lines).to_have_count(len(view["sheet"]))
        expect(self.page.locator("#pass:enabled, #play:enabled").first).to_be_visible()
        if view["awaiting_acceptance"]:
            self.press("Accept")
        elif move.startswith("-"):
            self.page.fill("#typed-move input", move)
            self.page.keyboard.press("Enter")
        else:
            self.type_play(move)
            previewed = self.page.text_content("#play")
            self.page.keyboard.press("Enter")
        expect(lines.nth(len(view["sheet"]))).to_be_attached()
        if not move.startswith("-"):
            assert previewed == f"Play for {self.view()['sheet'][len(view['sheet'])]['points']}"
