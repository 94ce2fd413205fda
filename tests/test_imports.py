import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import bot


def test_no_modules_import_each_other_in_a_circle():
    """import-linter holds the layers. This also sees within one, late imports included."""
    graph = grimp.build_graph("bot", "engine", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_the_bot_leaves_the_connection_to_the_service():
    trees = {
        path: ast.parse(path.read_text("utf-8")) for path in Path(bot.__path__[0]).rglob("*.py")
    }
    nodes = ((path, node) for path, tree in trees.items() for node in ast.walk(tree))
    assert len(trees) > 100
    assert [path for path, x in nodes if isinstance(x, ast.Attribute) and x.attr == "db"] == []
