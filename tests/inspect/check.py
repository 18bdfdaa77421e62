#!/usr/bin/env python3
"""check.py log|pages LOG: checks the compile log of a run of Inspected.java, or the pages that it names."""
import json
import re
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SOURCE = (Path(__file__).parent / "Inspected.java").read_text().splitlines()
ODD_NAME = 'Inspected<.script><b>&amp::"\\\n\0\u00e9\u2028\U0001f600\ud800,*' + "x" * 100


def line_at(mark: str) -> int:
    return next(number for number, line in enumerate(SOURCE, 1) if line.endswith(f"// at: {mark}"))


def matching(records: list[Record], **wanted: Any) -> list[Record]:
    return [record for record in records if wanted.items() <= record.items()]


def first(records: list[Record], **wanted: Any) -> Record:
    found = matching(records, **wanted)
    assert found, f"nothing has {wanted!a} in {records!a}"
    return found[0]


def check_compiles(log: list[Record]) -> None:
    compiles = matching(log, event="compile")
    assert sorted(record["compile"] for record in compiles) == list(range(1, len(compiles) + 1))
    first(compiles, method=ODD_NAME, tier="peak", outcome="installed")
    first(compiles, method="Inspected::sum", tier="quick", outcome="installed")
    peak = first(compiles, method="Inspected::sum", descriptor="([II)I", tier="peak", loop_bci=None, page=None)
    names = [step["name"] for step in peak["steps"]]
    assert names[0] == "build" and "escape" in names and "strips" not in names, names
    assert first(peak["steps"], name="escape")["nodes"] < peak["steps"][0]["nodes"]
    assert peak["steps"][-1]["nodes"] == peak["nodes"] and peak["code_bytes"] > 0
    assert peak["llvm_ns"].keys() == {"lower", "optimize", "emit", "link"}


def check_inlining(log: list[Record]) -> None:
    peak = first(log, event="compile", method="Inspected::sum", tier="peak")
    decisions = matching(log, event="inlining", compile=peak["compile"])
    first(decisions, callee="Inspected::divide", line=line_at("call divide"), outcome="inlined", reason="trivial")
    first(decisions, callee="java.lang.Math::max", line=line_at("call max"), outcome="intrinsic")
    first(decisions, callee="Inspected::seldom", line=line_at("call seldom"), outcome="called",
          reason="the call is cold")
    outer = first(decisions, callee="Inspected$Pair::<init>", within=0, outcome="inlined")
    first(decisions, caller="Inspected$Pair::<init>", callee="java.lang.Object::<init>", within=outer["id"])
    first(log, event="inlining", callee="Inspected$Shape::sides", line=line_at("call sides"), bound_by="hierarchy")


def check_exits(log: list[Record]) -> None:
    peak = first(log, event="compile", method="Inspected::sum", tier="peak")
    failure = first(log, event="deoptimization", compile=peak["compile"], reason="guard", method="Inspected::sum")
    assert "divisor" in failure["guards"] and "class" not in failure["guards"], failure
    assert failure["frames"][-1]["method"] == "Inspected::sum", failure
    assert line_at("divide") < failure["frames"][-1]["line"] <= line_at("call divide"), failure
    bound = first(log, event="compile", method="Inspected::sidesOf", tier="peak")
    first(log, event="invalidation", compile=bound["compile"], reason="method overridden")
    for reason in "exception", "invalidated":
        frame = first(log, event="deoptimization", compile=bound["compile"], reason=reason, guards=[])["frames"][-1]
        assert (frame["method"], frame["line"]) == ("Inspected::sidesOf", line_at("load")), frame
    moved = first(log, event="deoptimization", method="Inspected::loop", tier="quick", reason="tier up")
    assert first(log, event="compile", method="Inspected::loop", tier="peak")["loop_bci"] == moved["frames"][0]["bci"]


def read_page(record: Record) -> Record:
    assert re.fullmatch(r"some pages/\d+-(quick|peak)-[\w.]+\.html", record["page"], re.ASCII), record["page"]
    text = Path(record["page"]).read_text()
    data = text.partition('<script id="compile" type="application/json">')[2].removesuffix("</script>\n")
    assert "<" not in data
    page: Record = json.loads(data)
    assert page["method"] == record["method"] and len(page["graphs"]) == len(record["steps"])
    return page


def check_pages(log: list[Record]) -> None:
    logged = [record for record in matching(log, event="compile") if record["page"]]
    assert {record["page"] for record in logged} == {str(path) for path in Path("some pages").iterdir()}
    pages = [read_page(record) for record in logged]
    assert {page["method"] for page in pages} == {"Inspected::sum", "Inspected::operands", ODD_NAME}
    for tier in "quick", "peak":
        page = first(pages, method="Inspected::sum", tier=tier, outcome="installed")
        divide = first(page["decisions"], callee="Inspected::divide")
        [origin] = re.findall(r"= div .* ; \d+ (\d+)$", page["graphs"][0], re.MULTILINE)
        assert page["origins"][int(origin) - 1] == {"scope": divide["id"], "bci": 2, "line": line_at("divide")}
        assert all(f"!DILocation(line: {origin}," in page[stage] for stage in ("lowered", "optimized"))
        assert f".loc\t1 {origin} " in page["assembly"]
    refused = first(pages, method="Inspected::operands", outcome="refused", failure="LLVM failed", assembly=None)
    bytecode = refused["symbols"][refused["scope_symbols"][0]]["bytecode"]
    for instruction in ("sipush 300", "multianewarray [[J, 2", "iinc 0, 1000", "bipush -7", "newarray byte",
                        "lookupswitch 1001: 44, 5000: 52, default: 63", "ldc2_w 12345678901L", "ldc 100000"):
        assert f" {instruction}\n" in bytecode, (instruction, bytecode)


def main() -> None:
    what, path = sys.argv[1:]
    log = [json.loads(line) for line in Path(path).read_text("ascii").splitlines()]
    for check in {"log": [check_compiles, check_inlining, check_exits], "pages": [check_pages]}[what]:
        check(log)


if __name__ == "__main__":
    main()
