"""From a scene to lines, spots and words. A tree grows downwards, or sideways for long labels."""

from triadlib.drawing.tree.crowded import Crowded, is_crowded
from triadlib.drawing.tree.downwards import Downwards
from triadlib.drawing.tree.scene import Scene
from triadlib.drawing.tree.shapes import Drawing
from triadlib.drawing.tree.sideways import Sideways
from triadlib.drawing.tree.variations import Variations

LONG_LABEL = 12  # letters


def draw(scene: Scene) -> Drawing:
    if scene.as_lines:
        return Variations(scene).drawing
    if scene.way and is_crowded(scene):
        return Crowded(scene).drawing
    return (Sideways if scene.sideways else Downwards)(scene).drawing


def has_long_labels(scene: Scene) -> bool:
    return any(len(edge.label) > LONG_LABEL for node in scene.nodes() for edge in node.edges)


def grows_sideways(scene: Scene) -> bool:
    """Whether it has long labels, or is too wide for a screen unless it is turned."""
    if has_long_labels(scene) or (scene.way and is_crowded(scene)):
        return True
    return _width(Downwards(scene).drawing) > 1000 and _width(Sideways(scene).drawing) < 1000


def _width(drawing: Drawing) -> float:
    left, _, right, _ = drawing.box()
    return right - left
