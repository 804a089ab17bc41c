import triadlib as tl
from tests.widgets.explorers import figure, press


def test_the_slider_stops_at_the_threshold_and_shows_the_game_there():
    found = tl.sweep(
        lambda c: tl.matrices.hawk_dove(value=7 / 3, cost=c), 1, 6, steps=5, name="<i>"
    )
    slider = tl.explore(found)
    assert "Next, at 7/3, the game loses (Hawk | Hawk)" in slider._html
    assert not press(slider, "go", 2)
    assert "&lt;i&gt; = 7/3" in slider._html and "3 extreme equilibria" in slider._html
    assert not press(slider, "by", 99)
    assert "7/18 Hawk" in slider._html and "no change was found" in slider._html
    assert [shape.x0 for shape in figure(slider).layout.shapes] == [7 / 3, 6]
    assert "<i>" not in slider._html + figure(slider).layout.xaxis.title.text
