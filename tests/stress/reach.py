"""Which tests run which statements. Probes cost far less than a tracer, which would double the suite's time."""

import ast
import builtins
import json
import time
from collections import Counter, defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

IMPORT = "import"


class _Probes(ast.NodeTransformer):
    """Puts `_reached("path:line")` before each statement of a function."""

    def __init__(self, path):
        self.path, self.depth = path, 0

    def visit(self, node):
        is_function = isinstance(node, ast.FunctionDef)
        self.depth += is_function
        self.generic_visit(node)
        self.depth -= is_function
        if not (self.depth and isinstance(node, ast.stmt)):
            return node
        call = ast.Call(ast.Name("_reached", ast.Load()), [ast.Constant(f"{self.path}:{node.lineno}")], [])
        return [ast.copy_location(ast.Expr(call), node), node]


class Recorder:
    """A pytest plugin that writes a line for each test that passes: its name, its time and its statements."""

    def __init__(self, output, packages):
        self.output, self.reached, self.failed = output, set(), set()
        self.root = Path.cwd()
        self.folders = tuple(str(self.root / "ls_sheet" / package) for package in packages)

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self):
        builtins._reached = self.reached.add
        plain_code = SourceFileLoader.get_code

        def probed_code(loader, name):
            if not loader.path.startswith(self.folders):
                return plain_code(loader, name)
            path = Path(loader.path)
            tree = _Probes(path.relative_to(self.root)).visit(ast.parse(path.read_text()))
            return compile(ast.fix_missing_locations(tree), path, "exec")

        SourceFileLoader.get_code = probed_code

    def pytest_collection_finish(self):
        self._write(IMPORT, 0)

    def pytest_runtest_logreport(self, report):
        if not report.passed:
            self.failed.add(report.nodeid)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.reached.clear()
        start = time.process_time()
        result = yield
        if item.nodeid not in self.failed:
            self._write(item.nodeid, time.process_time() - start)
        return result

    def _write(self, name, seconds):
        with self.output.open("a") as file:
            print(json.dumps([name, seconds, list(self.reached)]), file=file)


class Reach:
    """What a `Recorder` wrote."""

    def __init__(self, record):
        self.seconds, self.tests = {}, defaultdict(lambda: defaultdict(set))
        for name, seconds, statements in map(json.loads, record.read_text().splitlines()):
            self.seconds[name] = seconds + 0.01
            for path, line in (each.split(":") for each in statements):
                self.tests[path][int(line)].add(name)

    def tests_of(self, path, line):
        """The tests that run a line, best first: quick ones that go through the file's least-run statements."""
        by_line, interest = self.tests[str(path)], Counter()
        for tests in by_line.values():
            interest.update(dict.fromkeys(tests, 1 / max(len(tests), 1)))
        found = by_line[_statement_at(path, line)]
        # What an import works out may matter to any test of the file.
        found = (set(interest) if IMPORT in found else found) - {IMPORT}
        return sorted(found, key=lambda name: (self.seconds[name] / interest[name], name))


def _statement_at(path, line):
    """The first line of the innermost statement around `line`. A signature stands for its body."""
    nodes = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.stmt)]
    node = max(
        (each for each in nodes if each.lineno <= line <= each.end_lineno), key=lambda each: each.lineno
    )
    return node.body[0].lineno if isinstance(node, ast.FunctionDef) else node.lineno
