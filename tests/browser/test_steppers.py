"""The steppers and the charts on small screens, and with a slow kernel."""

from playwright.sync_api import expect

import triadlib as tl
from triadlib.games import classics

CELLS = [
    """import triadlib as tl
from triadlib.games import classics, macao
start = macao.new_game(seed=1)
while start.to_move == tl.CHANCE:
    start = start.after(start.moves()[0])
result = tl.mcts(start, 14, trace=True)
tl.explore(result, step=int(result.trace.query("event == 'select'").index[-1]))""",
    "tl.explore(tl.alphabeta(classics.random_tree(2, 4, 1), trace=True), step=-4)",
    "tl.explore(tl.subgame_perfect(classics.centipede(6)))",
    "tl.explore(tl.MatrixGame([[(r, c) for c in range(12)] for r in range(12)]).eliminate())",
    "solved = tl.cfr(classics.kuhn_poker(), 20)\ntl.explore(solved)",
    # Each answer leads straight to the next question.
    "tl.explore(tl.minimax(tl.TreeGame([[[[123]]]]), trace=True), step=4, predict=True)",
    "solved.plot()",
]
SMALLEST_PRINT = """(box) => Math.min(...[...box.querySelectorAll("text")].map(
  (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
OUTSIDE = """() => [...document.querySelectorAll("svg[viewBox] text")].filter((text) => {
  const [own, frame] = [text.getBBox(), text.ownerSVGElement.viewBox.baseVal];
  return own.x < frame.x || own.x + own.width > frame.x + frame.width
    || own.y < frame.y - 1 || own.y + own.height > frame.y + frame.height + 1;
}).map((text) => text.textContent)"""


def test_the_steppers_fit_and_lose_no_answer(lab):
    lab.run(*CELLS)
    panels = lab.page.locator(".tl-panel:not(.still)")
    expect(panels).to_have_count(6)
    with_next = [
        (".tl-told", "circle.current", ".tl-ucb .taken", ".tl-numbers > :last-child"),
        (".tl-told", "circle.current", ".tl-legend"),
        (".tl-told", "circle.current", ".tl-legend"),
        (".tl-note", ".tl-proof h4", ".tl-row:last-child"),
        (".tl-sheet", ".tl-note", ".tl-regrets-charts"),
    ]
    chart = lab.page.locator(".js-plotly-plot")
    lab.as_laptop()
    lab.scroll_to(panels.nth(1))
    expect(panels.nth(1).locator("circle.current")).to_be_in_viewport(ratio=0.98)  # unclicked
    for screen in (lab.as_laptop, lab.as_projector):
        screen()
        for number, parts in enumerate(with_next):
            panel = panels.nth(number)
            for key in ("ArrowLeft", "ArrowRight")[number > 1 :]:  # the rest are at their start
                lab.click(panel.locator(f"[data-key={key}]"))
            panel.evaluate("panel => panel.scrollIntoView()")
            lab.photograph(f"{screen.__name__}-{number}")
            for part in ("button.primary", *parts):
                expect(panel.locator(part)).to_be_in_viewport(ratio=0.98)
            for picture in panel.locator(".tl-view, .tl-plots, .tl-regrets-charts").all():
                assert picture.evaluate(SMALLEST_PRINT) >= 11
        chart.hover()
        toolbar, title = (chart.locator(part).bounding_box() for part in (".modebar", ".gtitle"))
        assert toolbar["y"] + toolbar["height"] <= title["y"]

    lab.slow_down()
    quiz = panels.nth(5).locator(".tl-quiz")
    answer = quiz.get_by_label("Your answer")
    answer.click()
    for score, reply in enumerate(("123", "246/2", "123.0"), 1):
        lab.page.keyboard.type(f"{reply}\n")
        expect(quiz).to_contain_text(f"{score} of {score} right✓ Right: “{reply}”")
        expect(answer).to_have_value("")
        expect(answer).to_be_focused()


def test_every_label_lies_inside_its_picture(page, tmp_path):
    wide = tl.TreeGame(
        {"W" * 12: {"Ö@&#ÆŒ" * 2: -888_888_888, "—" * 12: 1}, "Ж" * 12: [0.000123, 999_999_999]},
        players=("Œ" * 20, "W" * 20),
    )
    saloon = tl.textbook.beer_and_quiche(strong=0.9)
    steppers = [tl.mcts(wide, 20, trace=True), tl.alphabeta(wide, trace=True)]
    explorers = [tl.explore(saloon, depth=2)]
    explorers += [tl.explore(s, step=-1, sideways=way) for s in steppers for way in (False, True)]
    pictures = [tl.explore(tl.cfr(game, 1000))._html for game in (wide, classics.kuhn_poker())]
    pictures += [explorer._html for explorer in explorers[1:]]
    for explorer in explorers:
        explorer.save(tmp_path / "tree.svg")
        pictures.append((tmp_path / "tree.svg").read_text(encoding="utf-8"))
    page.set_content("".join(pictures))
    expect(page.locator("svg text", has_text="(3, 0)")).to_have_count(1)
    assert page.evaluate(OUTSIDE) == []
