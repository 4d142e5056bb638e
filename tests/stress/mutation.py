"""Plants a random sample of mutmut's faults, one at a time, and gives the share that the tests notice.

It works on a copy of the last commit, in a scratch folder, and needs POSIX and the `mutation` extra.
`mutmut run` is not used, since it would try each of some 25,000 mutants against every test of its function.
"""

import argparse
import compileall
import difflib
import gc
import importlib
import json
import math
import os
import random
import re
import resource
import signal
import subprocess
import sys
from collections import Counter
from itertools import accumulate, chain
from pathlib import Path

import pytest
from libcst import FunctionDef
from mutmut.mutation.file_mutation import create_mutations

from tests.stress.reach import Reach, Recorder

PACKAGES = ("rules", "storage", "app")
TESTS = (*PACKAGES, "cli", "wording", "importing", "ui")
LOG, FAILED = Path("../pytest.log"), Path("../failed.txt")
MEMORY_LIMIT = 4 * 2**30
PRELOADED = ("PySide6.QtWidgets", "PySide6.QtGui", "PySide6.QtTest", "hypothesis.strategies", "msgspec")


def enter_copy(scratch):
    """Mutated code writes and deletes files, so every folder that it could think of is in `scratch`."""
    copy = scratch / "copy"
    if not copy.exists():
        subprocess.run(["git", "clone", "--quiet", "--shared", ".", copy], check=True)
    subprocess.run(["git", "-C", copy, "checkout", "--quiet", "."], check=True)
    for name in ("HOME", "LS_SHEET_HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        (scratch / name).mkdir(exist_ok=True)
        os.environ[name] = str(scratch / name)
    os.environ["PYTHONPATH"] = sys.path[0] = str(copy)
    os.chdir(copy)
    for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
        del sys.modules[name]


def run_pytest(arguments, plugin, seconds=0):
    """Runs pytest in a fork, to save its start-up. Gives its exit code, or None if it ran out of time."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        return None if status == -signal.SIGALRM else status
    try:
        signal.alarm(seconds)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
        with LOG.open("w") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        options = ["-q", "--tb=no", "-p", "no:cacheprovider", "-p", "no:xdist", "--basetemp=../TMPDIR/tests"]
        os._exit(pytest.main([*options, *arguments], [plugin]))
    finally:
        os._exit(1)


class Selection:
    """A pytest plugin that runs these tests in this order, and writes down the one that fails."""

    def __init__(self, tests):
        self.tests = tests

    def run(self, seconds=0):
        FAILED.write_text("")
        files = sorted({name.partition("::")[0] for name in self.tests})
        return run_pytest(["-x", *files], self, seconds)

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self.tests if name in by_name]

    def pytest_runtest_logreport(self, report):
        if report.failed:
            FAILED.write_text(report.nodeid)


def draw(package, seed, size):
    """A sample of the package's mutants, each as a path and that file's mutated text."""
    mutants = []
    for path in sorted(Path("ls_sheet", package).rglob("*.py")):
        module, mutations, *_ = create_mutations(str(path), path.read_text())
        inside = [each for each in mutations if isinstance(each.contained_by_top_level_function, FunctionDef)]
        mutants += [(path, module, each) for each in inside]
    print(f"{package} has {len(mutants)} mutants", flush=True)
    return [
        (path, module.deep_replace(each.original_node, each.mutated_node).code)
        for path, module, each in random.Random(seed).sample(mutants, size)
    ]


def try_mutant(path, mutated, reach, seconds):
    """Gives the verdict, where the fault was planted, and the test that noticed it."""
    original, status = path.read_text(), path.stat()
    change = list(difflib.unified_diff(original.splitlines(), mutated.splitlines(), n=0))[2:]
    line = int(re.search(r"\d+", change[0])[0]) if change else 1
    tests = reach.tests_of(path, line) if change else []
    spent = accumulate((reach.seconds[name] for name in tests), initial=0)
    chosen = [name for name, before in zip(tests, spent, strict=False) if before < seconds]
    verdict = "unreached" if not tests else "survived" if chosen == tests else "survived a part"
    killer = ""
    path.write_text(mutated)
    try:
        # Most mutants die at once, so the first few tests run before the others are even collected.
        for batch in filter(None, (chosen[:4], chosen[4:])):
            code = Selection(batch).run(seconds=20 + round(5 * sum(map(reach.seconds.get, batch))))
            if code != pytest.ExitCode.OK:
                verdict, killer = "timeout" if code is None else "killed", FAILED.read_text() or batch[0]
                break
    finally:
        path.write_text(original)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    return {"verdict": verdict, "path": str(path), "line": line, "change": change[1:], "killer": killer}


def summarise(results):
    for package in (*PACKAGES, ""):
        verdicts = Counter(
            each["verdict"] for each in results if each["path"].startswith(f"ls_sheet/{package}")
        )
        share = verdicts["killed"] / verdicts.total()
        margin = 1.96 * math.sqrt(share * (1 - share) / verdicts.total())
        print(f"{package or 'all'}: {share:.1%} ± {margin:.1%} of {verdicts.total()} killed", dict(verdicts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="a new folder, or that of a run to go on with")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=180, help="mutants of each package")
    parser.add_argument("--seconds", type=float, default=6, help="of tests for each mutant")
    options = parser.parse_args()
    enter_copy(options.scratch.resolve())
    record, output = Path("../reach.jsonl").resolve(), Path(f"../mutants-{options.seed}.jsonl")
    if not record.exists():
        run_pytest([f"tests/{folder}" for folder in TESTS], Recorder(record, PACKAGES))
        print(LOG.read_text().splitlines()[-1], flush=True)
    # A mutant's bytecode must not outlive it.
    compileall.compile_dir("ls_sheet", quiet=1)
    sys.dont_write_bytecode, os.environ["PYTHONDONTWRITEBYTECODE"] = True, "1"
    samples = [draw(package, options.seed, options.size) for package in PACKAGES]
    reach = Reach(record)
    for name in PRELOADED:
        importlib.import_module(name)
    gc.collect()
    gc.freeze()
    output.touch()
    results = [json.loads(line) for line in output.read_text().splitlines()]
    for path, mutated in list(chain(*zip(*samples, strict=True)))[len(results) :]:
        results.append(try_mutant(path, mutated, reach, options.seconds))
        with output.open("a") as file:
            print(json.dumps(results[-1], ensure_ascii=False), file=file)
    summarise(results)
    if Selection(sorted({each["killer"] for each in results} - {""})).run() != pytest.ExitCode.OK:
        sys.exit(f"These figures are void: {FAILED.read_text()} fails with no mutant.")


if __name__ == "__main__":
    main()
