import re

from playwright.sync_api import expect

SOLO = """
import triadlib as tl
from triadlib.games import cove
start = cove.new_game(1, 7, "pirates", ("underworld", "locals"), ("leaders", "challenges"))
tl.table(tl.Match(start, seed=7))
"""
LOOK = "e => [getComputedStyle(e).boxShadow != 'none', getComputedStyle(e).cursor == 'pointer']"
TOOLS = "import triadlib as tl\ntl.cove_setup(seed=1)", "tl.cove_sale()", "tl.cove_score_pad()"


def fits(lab, element):
    """Whether all of it can be seen at once, on a laptop and on a projector."""
    seen = []
    for resize in (lab.as_laptop, lab.as_projector):
        resize()
        element.evaluate("e => e.scrollIntoView({block: 'center'})")
        seen.append(lab.in_sight(element))
    return all(seen)


def test_a_solo_round_is_played_by_clicking_through_its_market(lab):
    lab.run(SOLO, "start")
    panel = lab.page.locator(".tl-panel")
    alone = lab.page.locator(".jp-OutputArea-output").last
    assert panel.locator(".action.usable").first.evaluate(LOOK) == [True, True]
    assert alone.locator(".action.usable").first.evaluate(LOOK) == [False, False]
    expect(alone.locator(".tips")).to_be_hidden()
    board, log = panel.locator(".tl-cove"), panel.locator(".tl-log")
    lab.click(board.locator(".action", has_text="activate staff"))
    expect(panel.locator(".tl-remark p")).to_have_text("You have no staff yet (C12).")
    lab.click(panel.get_by_role("button", name="Hint"))
    expect(panel.locator(".tl-hint tr").first).to_be_visible()
    lab.photograph("cove-start", panel)
    wishes = ("sell all", "sell ", "make small", "make large", "gain ", "seat ", "dock ", "")
    for click in range(80):
        when = board.locator(".prompt .aside").inner_text()
        if when.startswith("Round 2"):
            break
        if "Market" in when:
            lab.photograph("cove-market", panel)
        moves = board.locator("[data-move]").evaluate_all("all => all.map(e => e.dataset.move)")
        wanted = next(filter(None, ([m for m in moves if m.startswith(w)] for w in wishes)))
        lab.click(board.locator(f'[data-move="{wanted[click % len(wanted)]}"]').first)
    expect(log).to_contain_text("The Market of round 1 opens.")
    expect(log).to_contain_text("Ann sells")
    expect(log).to_contain_text(re.compile("The Peddler[^.]* sells"))
    expect(board.locator(".prompt")).to_contain_text("Round 2 of 3")
    assert int(board.locator(".head .coin").first.inner_text()) > 0
    expect(panel.get_by_role("alert")).to_be_hidden()
    lab.darken()
    lab.photograph("cove-dark", panel)


def test_the_set_up_panel_and_the_calculators(lab):
    lab.run(*TOOLS, "from triadlib.games import cove\ntl.explore(cove.new_game(2, 1))")
    setup, sale, pad = (lab.page.locator(".tl-panel").nth(n) for n in range(3))
    setup.get_by_label("Rogue").select_option("raiders")
    expect(setup).to_contain_text("advises the artisans pack")
    for name in ("artisans", "festival", "new-boats"):
        lab.click(setup.get_by_role("button", name=name, exact=True))
    lab.photograph("cove-setup", setup)
    setup.get_by_role("button", name="halls-of-plenty").focus()
    expect(setup.locator(".about p:visible")).to_contain_text("2 more icons")
    assert fits(lab, setup.locator(".tl-cove-form"))
    lab.click(setup.get_by_text("Start the game"))
    assert fits(lab, setup.locator(".tl-cove"))
    setup.locator(".boat").first.hover()
    expect(setup.locator(".pier.tl-marked .sign b")).to_have_text(["Bazaar", "Grand Plaza"])
    setup.locator(".place").first.hover()
    tip, prompt = setup.locator(".tip:visible"), setup.locator(".strip")
    expect(tip).to_contain_text("To hire costs 3 hours")
    assert tip.bounding_box()["y"] >= prompt.bounding_box()["y"] + prompt.bounding_box()["height"]
    lab.click(setup.locator(".place").first)
    expect(prompt).to_contain_text("recruit a card")
    for name in ("Set-up", "Start the game", "Back to the last game"):
        lab.click(setup.get_by_role("button", name=name))
    expect(prompt).to_contain_text("recruit a card")
    lab.click(setup.get_by_role("button", name="Undo"))
    lab.click(setup.locator('[data-move="make small"]'))
    lab.click(setup.locator('[data-move="gain small-blue"]'))
    expect(setup.locator(".tl-log")).to_contain_text("Bob takes the action")
    expect(setup.locator(".tl-status")).to_contain_text("Ann to move")
    lab.photograph("cove-setup-table", setup)

    lab.click(sale.get_by_label("add grey leader"))
    expect(sale.get_by_label("contraband earns")).to_have_text("36")
    lab.photograph("cove-sale", sale)

    for field, typed in (("Gold of Ann", "90"), ("Corruption icons of Ann", "3")):
        pad.get_by_label(field).fill(typed)
        pad.get_by_label(field).press("Tab")
    lab.click(pad.get_by_role("button", name="lair-of-infamy"))
    expect(pad.locator("tr.total td").first).to_have_text("74")
    lab.photograph("cove-explore", lab.page.locator(".tl-panel:visible").last)
    lab.darken()
    lab.photograph("cove-pad", pad)
