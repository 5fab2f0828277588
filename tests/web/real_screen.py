"""The card table as real_player.py sees it: what is on the screen, and taps that wait for the table's answer."""

import json

# The closer look is most of the solver's work. In most games the quick answer stands in for it, and is asked only once.
QUICK_ONLY = """{
    const send = fetch;
    let last = {};
    fetch = async (url, request) => {
        const body = request.body.replace('"isQuick":false', '"isQuick":true');
        if (url !== "page/advice") return send(url, request);
        if (body !== last.body) {
            const reply = await send(url, {...request, body});
            if (!reply.ok) return reply;
            last = {body, text: await reply.text()};
        }
        return new Response(last.text);
    };
}"""
# Taps are dispatched within the page, and need no layout, which is half of a browser's work.
TAP_AND_LOOK = """window.tapAndLook = async (selectors, value) => {
    document.documentElement.hidden = true;
    const all = (selector) => [...document.querySelectorAll(`main:not([hidden]) ${selector}`)];
    const words = (element) => element?.textContent.replaceAll("\\ufe0e", "") ?? "";
    window.shownHash ??= location.hash;
    window.onhashchange = () => (shownHash = location.hash, window.look?.());
    window.watch ??= new MutationObserver(() => window.look?.());
    watch.observe(document.body, {attributes: true});
    const settle = () => new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`the table stays busy: ${words(all("#panel")[0])}`)), 90_000);
        const isIdle = () => shownHash === location.hash && document.body.ariaBusy === "false";
        window.look = () => isIdle() && resolve(clearTimeout(timer));
        look();
    });
    await settle();
    for (const [selector, nth = 0] of selectors.map((each) => each.split(" >> "))) {
        const element = all(selector)[nth];
        if (!element) return {missing: selector, text: words(all("#panel")[0]).slice(0, 300)};
        if (value === null) element.click();
        else if (element.value !== value) Object.assign(element, {value}).dispatchEvent(new Event("change"));
        await settle();
    }
    return {
        ids: all("[id]").map(({id}) => id),
        redeals: all("[data-redeals]").length,
        title: words(all("h1")[0]),
        prompt: words(all("#prompt")[0]),
        facts: words(all("#facts")[0]),
        steps: all("#plan li:not(.done)").map(words),
        offers: all("#better, #alternatives button").map(words),
        usual: all("#picker button:not(.used)").map((button) => button.dataset.pick).join(" "),
        cards: all("#board .pt-card").map(({dataset, style, classList}) =>
            [dataset.place, style.getPropertyValue("--layer").padStart(2), dataset.card, classList.contains("pt-down")]
                .join(":")).sort().join(),
    };
};"""


class Screen:
    """`open_page` gives a new tab of one browser, at the table's first screen or at an address of it."""

    def __init__(self, open_page, is_quick):
        self.is_quick, self._open_page, self.page, self.taps = is_quick, open_page, None, []
        self._open("")

    def _open(self, address):
        old, self.page = self.page, None
        if old:
            old.close()
        self.page = self._open_page(address, TAP_AND_LOOK + QUICK_ONLY * self.is_quick)
        self.tap()

    def tap(self, *selectors, value=None):
        """`a >> 2` is the third element that `a` selects."""
        self.taps += [f"{selector} {value or ''}".strip() for selector in selectors]
        seen = json.loads(self.page.evaluate(f"tapAndLook(...{json.dumps([selectors, value])}).then(JSON.stringify)"))
        assert "missing" not in seen, f"the screen has no {seen['missing']}: {seen['text']}"
        self.title, self.prompt, self.facts, self.steps = seen["title"], seen["prompt"], seen["facts"], seen["steps"]
        self._ids, self.asks_for_redeals = seen["ids"], bool(seen["redeals"])
        self.offers, self.usual, self._cards = seen["offers"], seen["usual"].split(), seen["cards"]

    def pick(self, *cards):
        self.tap(*(f"[data-pick='{card}']" for card in cards))

    def choose(self, rule, value):
        self.tap(f"#rule-{rule}", value=json.dumps(value))

    def has(self, element_id):
        return element_id.removeprefix("#") in self._ids

    def reopen(self):
        """Close the tab, and open the game in a new one."""
        self._open(self.page.url.partition("#")[2])

    def follow_link(self):
        """Open the game's link in a browser that has never seen the game."""
        link = self.page.evaluate("document.getElementById('link').value")
        self.page.evaluate(
            "for (const key of Object.keys(localStorage)) key.includes(':game:') && delete localStorage[key]"
        )
        self._open(link.partition("#")[2])

    def row(self, place):
        """The face of each card in a place, from the bottom up, and whether it is face up."""
        cards = (card.split(":") for card in self._cards.split(","))
        return [(face, is_down == "false") for where, _, face, is_down in cards if where == place]

    @property
    def table(self):
        """All that the table knows of the position."""
        return self._cards, self.facts
