"""Imports run one way, stay lazy, and are declared."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from release.manual import ROOT, text

import issuetree

PACKAGE = Path(issuetree.__file__).parent
FILES = sorted(PACKAGE.rglob("*.py"))
EXTRAS = {"torch", "gensim", "matplotlib", "onnx", "distributed", "dask", "pandas", "polars"}
HEAVY = {"numba", "scipy", "sklearn", "onnxruntime", "pyarrow", "fastapi", "httpx", "trafilatura", *EXTRAS}


def imports(node):
    """The dotted names that a piece of code imports when it runs."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for_type_checkers = isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"
    for child in node.orelse if for_type_checkers else ast.iter_child_nodes(node):
        yield from imports(child)


@pytest.fixture(scope="module")
def imported():
    return {file.relative_to(PACKAGE): set(imports(ast.parse(file.read_bytes()))) for file in FILES}


def test_no_part_imports_backwards(imported):
    table = text("docs/contributing.md").partition("## Architecture")[2].partition("## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", table, re.M)
    rank = {part: at for at, row in enumerate(rows) for part in re.findall(r"\w+", row)}
    parts = {file: file.parts[0].removesuffix(".py") for file in imported if not file.parts[0].startswith("__")}
    assert set(parts.values()) == set(rank)

    def part_of(name):  # the package's own names are those of `news`
        inner = f"{name}.".split(".")[1]
        return inner if inner in rank else "news"

    backward = [
        f"{file} imports {name}"
        for file, part in parts.items()
        for name in imported[file]
        if name.split(".")[0] == "issuetree" and part_of(name) != part and rank[part_of(name)] >= rank[part]
    ]
    assert backward == []


def test_only_the_store_runs_sql():
    outside = [file for file in FILES if "store" not in file.parts and re.search(rb"\.execute\w*\(", file.read_bytes())]
    assert outside == [PACKAGE / "sources" / "formats" / "sqlite.py"]  # it reads other people's databases


def test_every_library_that_is_imported_is_declared(imported):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["train"]
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in declared}
    declared |= {"starlette", "markupsafe"}  # the public API of FastAPI and of Jinja is made of them
    libraries = {name.split(".")[0] for names in imported.values() for name in names}
    distributions = packages_distributions()
    assert {
        library
        for library in libraries - sys.stdlib_module_names - {"issuetree"}
        if not declared & {name.lower().replace("_", "-") for name in distributions[library]}
    } == set()


def test_type_checkers_see_the_public_names_that_programs_do():
    tree = ast.parse((PACKAGE / "__init__.py").read_bytes())
    [block] = (node for node in tree.body if isinstance(node, ast.If))
    static = {alias.asname: node.module for node in block.body for alias in node.names}
    assert sorted(static) == issuetree.__all__ == dir(issuetree)
    for name, module in static.items():
        assert getattr(issuetree, name) is getattr(sys.modules[module], name)


def loaded_by(code, *arguments):
    code = f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); {code}"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_importing_the_package_loads_nothing_else():
    assert {name for name in loaded_by("import issuetree") if name.startswith("issuetree")} == {"issuetree"}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "rich", "sqlite3", *HEAVY}),
        ("hot --db {db}", HEAVY),
        ("add {sample} --db {db}", HEAVY - {"numba", "scipy"}),  # Numba looks for SciPy
    ],
    ids=["help", "hot", "add"],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted, sample_db):
    words = [word.format(db=sample_db, sample=PACKAGE / "sample" / "articles.jsonl") for word in arguments.split()]
    assert loaded_by("from issuetree.cli import main; main()", *words) & unwanted == set()
