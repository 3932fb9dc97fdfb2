"""What the games' browser tests share: an audit of a screen, and a player who takes what the page offers."""

from pathlib import Path
from random import Random

AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
OFFERED = ".bar .choices button:enabled:not(.quiet, [aria-pressed]), [data-next]"

# Waits for the person's turn, and gives a point at which a finger would hit one of the things on offer.
AIM = """([offered, luck]) => {
    if (document.querySelector("dialog.ending")) return "over";
    if (document.body.ariaBusy || !document.querySelector(".bar.mine")) return false;
    const all = [...document.querySelectorAll(offered)].filter((element) => element.checkVisibility());
    const sure = all.filter((element) => element.matches("button.primary"));
    const pool = sure.length ? sure : all;
    const first = Math.floor(luck * pool.length);
    for (const element of [...pool.slice(first), ...pool.slice(0, first)]) {
        if (element instanceof HTMLElement) element.scrollIntoView({ block: "nearest" });
        const { left, top, width, height } = element.getBoundingClientRect();
        const point = [left + width / 2, top + height / 2];
        if (document.elementFromPoint(...point)?.closest(offered) === element) return point;
    }
    return false;
}"""


def audit(page):
    """Fails at a serious or critical finding of axe-core, and at a page wider than its window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = [
        f"{fault['id']}: {node['html'][:160]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]
    assert not serious, "\n".join(serious)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def play_on(page, clicks, seed=0, offered=OFFERED, touch=False):
    """Click at random on what is offered, and always on a main button. Returns whether the game has ended."""
    random = Random(seed)
    for _ in range(clicks):
        aim = page.wait_for_function(AIM, arg=[offered, random.random()], polling=10).json_value()
        if aim == "over":
            return True
        (page.touchscreen.tap if touch else page.mouse.click)(*aim)
    return False
