"""Plants a seeded sample of small faults with Cosmic Ray, and lists those that no test notices.

uv run --group mutation python -m tests.mutation [--seed 1] [--size 200] [PATH ...]
"""

import argparse
import difflib
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator
from coverage import CoverageData

ROOT = Path(__file__).parent.parent
RECORD = ROOT / "build" / "mutation"  # the code as it was measured, and what each test ran
USUAL_PATHS = "engine", "campaign", "storage", "text/recap"
# One plausible slip of each kind. The rest mostly crash at once, or change nothing.
OPERATORS = [
    *(f"ReplaceComparisonOperator_{pair}" for pair in ("Eq_NotEq", "NotEq_Eq", "Is_IsNot")),
    *(f"ReplaceComparisonOperator_{pair}" for pair in ("IsNot_Is", "Lt_LtE", "LtE_Lt")),
    *(f"ReplaceComparisonOperator_{pair}" for pair in ("Gt_GtE", "GtE_Gt")),
    *(f"ReplaceBinaryOperator_{pair}" for pair in ("Add_Sub", "Sub_Add", "Mul_Add")),
    *("ReplaceAndWithOr", "ReplaceOrWithAnd", "ReplaceTrueWithFalse", "ReplaceFalseWithTrue"),
    *("ReplaceBreakWithContinue", "ReplaceContinueWithBreak", "ReplaceUnaryOperator_Delete_Not"),
    *("AddNot", "NumberReplacer", "ZeroIterationForLoop"),
]
# Lines that decide nothing: a progress bar's share, a cache's size, and what mypy checks.
LEFT_OUT = re.compile(
    r"^\s*(yield (?!from)[^(]*\d|assert |if TYPE_CHECKING|class |@dataclass)|part_of\(|_cache\("
)
MOST_SECONDS = 70  # of tests for one fault; one that outlasts them counts as missed


class Fault(NamedTuple):
    path: str
    line: int
    operator: str
    occurrence: int


def faults_in(path):
    code = (RECORD / path).read_text(encoding="utf-8")
    nodes, lines = list(ast_nodes(get_ast(code))), code.splitlines()
    for name in OPERATORS:
        operator = get_operator(f"core/{name}")()
        starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (line, _) in enumerate(starts):
            is_one_less = name == "NumberReplacer" and occurrence % 2
            if not (is_one_less or LEFT_OUT.search(lines[line - 1])):
                yield Fault(path, line, name, occurrence)


def pytest(folder, *arguments, **options):
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=environment, **options).returncode


def record():
    """Copy the project, and run its tests once to learn what each runs and how long it takes."""
    shutil.rmtree(RECORD, ignore_errors=True)
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT)
    for name in listed.decode().splitlines():
        (RECORD / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, RECORD / name)
    covered = [f"--cov=tracker/{path}" for path in USUAL_PATHS]
    report = "--cov-context=test", "--cov-report=", "--junitxml=times.xml"
    if pytest(RECORD, *covered, *report, "-W", "ignore::coverage.exceptions.CoverageWarning"):
        sys.exit("The tests must pass before faults are planted.")


def tests_for(fault, seconds):
    """List the tests that run the fault's line: the likeliest first, then the quickest."""
    coverage = CoverageData(RECORD / ".coverage")
    coverage.read()
    by_line = {
        line: {context.rpartition("|")[0] for context in contexts}
        for line, contexts in coverage.contexts_by_lineno(str(RECORD / fault.path)).items()
    }
    # A statement of several lines may be recorded under its first alone.
    on_line = by_line[max((line for line in by_line if line <= fault.line), default=min(by_line))]
    in_file = set().union(*by_line.values())
    # If it runs at import, any test may depend on it.
    tests = seconds.keys() if "" in on_line else seconds.keys() & on_line
    own = f"tests/{Path(fault.path).parts[1]}/".replace("text", "exports")

    def place_of(test):
        is_likely = test.startswith(own) or "long_play" in test
        cost = seconds[test] / 10 if is_likely else seconds[test]
        return test not in on_line, test not in in_file, cost, test

    chosen, total = [], 0
    for test in sorted(tests, key=place_of):
        if (total := total + seconds[test]) < MOST_SECONDS or not chosen:
            chosen.append(test)
    return chosen


def is_caught(fault, tests):
    code = (RECORD / fault.path).read_text(encoding="utf-8")
    faulty = mutate_code(code, get_operator(f"core/{fault.operator}")(), fault.occurrence)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(
            shutil.copytree(RECORD, Path(scratch, "copy"), ignore=lambda *_: [".coverage"])
        )
        (folder / fault.path).write_text(faulty, encoding="utf-8")
        (folder / "chosen.txt").write_text("\n".join(tests), encoding="utf-8")
        try:
            how = {"capture_output": True, "timeout": 3 * MOST_SECONDS}
            if pytest(folder, "-x", "-n0", "--tb=no", "@chosen.txt", **how):
                return True
        except subprocess.TimeoutExpired:
            return True
    changes = difflib.unified_diff(code.splitlines(), faulty.splitlines(), n=0, lineterm="")
    print(
        f"{fault.path}:{fault.line}, run by {len(tests)} tests",
        *list(changes)[3:],
        sep="\n",
        flush=True,
    )
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=USUAL_PATHS, help="inside tracker/")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--again", action="store_true", help="use the last run's copy and record")
    arguments = parser.parse_args()
    if not arguments.again:
        record()
    seconds = {
        f"{case.get('classname').replace('.', '/')}.py::{case.get('name')}": float(case.get("time"))
        for case in ElementTree.parse(RECORD / "times.xml").iter("testcase")
    }
    files = sorted(path.relative_to(RECORD).as_posix() for path in RECORD.glob("tracker/**/*.py"))
    wanted = tuple(f"tracker/{path}" for path in arguments.paths)
    faults = [fault for path in files if path.startswith(wanted) for fault in faults_in(path)]
    sample = random.Random(arguments.seed).sample(faults, min(arguments.size, len(faults)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        caught = sum(pool.map(lambda fault: is_caught(fault, tests_for(fault, seconds)), sample))
    print(
        f"Caught {caught} of {len(sample)}, drawn from {len(faults):,} with seed {arguments.seed}."
    )


if __name__ == "__main__":
    main()
