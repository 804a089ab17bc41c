"""A lesson's jupytext source, and the two notebooks made from it. See docs/teaching.md."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

TUTORIALS = Path(__file__).parents[1] / "tutorials"
SOLUTIONS = TUTORIALS / "solutions"

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass
class Block:
    """Prose, a cell, or an exercise's cell with the answers that go with it."""

    kind: str
    text: str
    solution: str = ""
    explanation: str = ""
    wrong: list[str] = field(default_factory=list)

    def answered(self, code: str) -> str:
        """An answer, followed by the exercise's last statement, which checks it."""
        check = ast.get_source_segment(self.text, ast.parse(self.text).body[-1])
        gap = "\n\n\n" if isinstance(ast.parse(code).body[-1], _DEFINITIONS) else "\n"
        return f"{code}{gap}{check}"


_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def sources() -> list[Path]:
    return sorted(SOLUTIONS.glob("[0-9][0-9]-*.md"))


def read(path: Path) -> list[Block]:
    blocks: list[Block] = []
    for cell in jupytext.read(path, fmt="md").cells:
        is_code, tag = cell.cell_type == "code", " ".join(cell.metadata.get("tags", ()))
        if not is_code and not tag:
            sections = re.split(r"^(?=## )", cell.source, flags=re.MULTILINE)
            blocks += [Block("prose", text.strip()) for text in sections if text.strip()]
        elif is_code and tag in ("", "exercise"):
            blocks.append(Block(tag or "python", cell.source))
        elif blocks[-1].kind != "exercise":
            raise ValueError(f"{path.name}: a cell tagged '{tag}' must follow an exercise.")
        elif tag == "solution":
            setattr(blocks[-1], "solution" if is_code else "explanation", cell.source)
        elif tag == "wrong":
            blocks[-1].wrong.append(cell.source)
        else:
            raise ValueError(f"{path.name}: there is no tag called '{tag}'.")
    return blocks


def split(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The lesson proper, and its exercises."""
    at = next(at for at, block in enumerate(blocks) if block.text.startswith("## Exercises"))
    return blocks[:at], blocks[at:]


def preparation(blocks: list[Block]) -> str:
    """Those statements of the lesson proper that make what the exercises use."""
    body, exercises = split(blocks)
    later = [
        code for b in exercises if b.kind != "prose" for code in (b.text, b.solution, *b.wrong)
    ]
    needed = {name for code in later for name in _used(ast.parse(code))}
    kept: list[str] = []
    for block in reversed([block for block in body if block.kind == "python"]):
        lines = block.text.splitlines()
        for statement in reversed(ast.parse(block.text).body):
            if not _bound(statement) & needed:
                continue
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [name for name in statement.names if _bound(name) & needed]
                kept.append(ast.unparse(statement))
            else:
                needed = (needed - _bound(statement)) | _used(statement)
                first = min(
                    n.lineno for n in [statement, *getattr(statement, "decorator_list", [])]
                )
                kept.append("\n".join(lines[first - 1 : statement.end_lineno]))
    return "\n".join(reversed(kept))


def _used(tree: ast.AST) -> set[str]:
    """The names that the code reads from outside itself."""
    inner = list(ast.iter_child_nodes(tree))
    names = set().union(*map(_used, inner))
    if isinstance(tree, ast.Name) and isinstance(tree.ctx, ast.Load):
        names.add(tree.id)
    if isinstance(tree, ast.AugAssign):
        names |= _bound(tree)
    if isinstance(tree, ast.FunctionDef | ast.Lambda):
        own = {node.arg for node in ast.walk(tree.args) if isinstance(node, ast.arg)}
        names = (names - own.union(*map(_bound, inner))) | _used(tree.args)
    if isinstance(tree, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        names -= set().union(*(_bound(loop.target) for loop in tree.generators))
    return names


def _bound(tree: ast.AST) -> set[str]:
    """The names that the code assigns, or whose items it assigns."""
    if isinstance(tree, _DEFINITIONS):
        return {tree.name}
    if isinstance(tree, ast.alias):
        return {tree.asname or tree.name.partition(".")[0]}
    if isinstance(tree, ast.comprehension):
        return set()
    if isinstance(getattr(tree, "ctx", None), ast.Store):
        return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return set().union(*map(_bound, ast.iter_child_nodes(tree)))


def student_notebook(blocks: list[Block]) -> NotebookNode:
    return _notebook([(block.kind == "prose", block.text) for block in blocks])


def solutions_notebook(blocks: list[Block]) -> NotebookNode:
    title = blocks[0].text.splitlines()[0]
    opening = (
        f"{title}\n\n**Worked solutions.** The first cell repeats what they need from the lesson."
    )
    cells = [(True, opening), (False, preparation(blocks))]
    for block in split(blocks)[1]:
        if block.kind == "exercise":
            cells += [(False, block.answered(block.solution)), (True, block.explanation)]
        else:
            cells.append((block.kind == "prose", block.text))
    return _notebook([(prose, text) for prose, text in cells if text])


def _notebook(cells: list[tuple[bool, str]]) -> NotebookNode:
    return v4.new_notebook(
        cells=[
            (v4.new_markdown_cell if prose else v4.new_code_cell)(text, id=f"cell-{number}")
            for number, (prose, text) in enumerate(cells)
        ],
        metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}},
    )
