// What the page shows, and what a click does.

const CHANGE_SIGNS = {added: "+", removed: "−", changed: "~", moved: "↑"};

function duration(nanoseconds) {
    return nanoseconds < 1e6 ? `${Math.round(nanoseconds / 1e3)} µs` : `${(nanoseconds / 1e6).toFixed(1)} ms`;
}

function button(onClick, ...children) {
    return Object.assign(htmlElement("button", "", ...children), {onclick: onClick});
}

function summarize(compile) {
    const entry = compile.loop_bci === null ? "" : ` for the loop at ${compile.loop_bci}`;
    const facts = [`compile ${compile.compile}`, `${compile.tier} code${entry}`, compile.outcome.replace("_", " ")];
    facts.push(compile.failure ?? `${counted(compile.nodes, "node")}, ${counted(compile.code_bytes, "byte")}`);
    return facts.join(" · ");
}

function decisionRow(decision, scopes) {
    const depth = decision.place.scope.depth, facts = [`${decision.outcome}: ${decision.reason}`];
    if (decision.bound_by && decision.bound_by !== "static")
        facts.push(`by ${decision.bound_by}`);
    if (decision.size !== null && ["inlined", "called", "untested"].includes(decision.outcome))
        facts.push(`size ${decision.size}`);
    facts.push(`×${+decision.frequency.toPrecision(2)}`);
    return {
        text: "│ ".repeat(depth) + (decision.callee ? withoutPackage(decision.callee) : "(unknown)"),
        remark: facts.join(" · "),
        kind: decision.outcome,
        place: decision.place,
        scope: scopes[decision.id],
        depth,
        decision,
    };
}

// Each change, under the label of its block.
function onlyChanges(rows) {
    const changed = rows.filter(row => row.change || row.kind === "label");
    return changed.filter((row, i) => row.change || (changed[i + 1] && changed[i + 1].kind !== "label"));
}

// Packages would fill a narrow pane. A string constant is left as it is.
function withChosenNames(rows) {
    const shorten = text => /^ *\d+  ldc\S* "/.test(text) ? text : text.replace(/([a-z][a-z0-9_]*\/)+/g, "");
    return byId("packages").checked ? rows : rows.map(row => ({...row, text: shorten(row.text)}));
}

class Page {
    selected = null;

    constructor(compile) {
        this.scopes = readScopes(compile);
        const origins = readOrigins(compile, this.scopes);
        this.steps = readSteps(compile, origins);
        const choose = (item, pane) => this.choose(item, pane), bareLine = place => place.spot;
        this.panes = {
            inlining: new RowPane("inlining", choose, bareLine),
            bytecode: new RowPane("bytecode", choose, bareLine),
            ir: new RowPane("ir", choose),
            graph: new GraphPane("graph", choose),
            lowered: new RowPane("lowered", choose),
            optimized: new RowPane("optimized", choose),
            assembly: new RowPane("assembly", choose),
        };
        this.showHeader(compile);
        this.showInlining(compile.decisions);
        this.showScope(this.scopes[0]);
        this.showListings(compile, origins);
        this.showStep(0);
        byId("only-changes").onchange = () => this.showStep(this.stepIndex);
        byId("packages").onchange = () => {
            this.showScope(this.scope);
            this.showStep(this.stepIndex);
        };
        document.onkeydown = event => this.showStep(this.stepIndex + {"[": -1, "]": 1}[event.key]);
    }

    showHeader(compile) {
        document.title = `${withoutPackage(compile.method)}, ${compile.tier}`;
        document.querySelector("h1").textContent = compile.method;
        byId("descriptor").textContent = compile.descriptor;
        byId("summary").textContent = summarize(compile);
        for (const {section} of Object.values(this.panes)) {
            const toggle = button(() => {
                section.hidden = !section.hidden;
                toggle.ariaPressed = !section.hidden;
            }, section.querySelector("h2").textContent);
            toggle.ariaPressed = true;
            byId("toggles").append(toggle);
        }
        this.steps.forEach((step, index) => {
            const tab = button(() => this.showStep(index), step.name);
            for (const [change, sign] of Object.entries(CHANGE_SIGNS)) {
                const count = step.comparedRows.filter(row => row.op && row.change === change).length;
                if (count)
                    tab.append(Object.assign(htmlElement("small", change, sign + count), {title: `Nodes ${change}`}));
            }
            byId("steps").append(tab);
        });
    }

    showInlining(decisions) {
        const inlined = decisions.filter(decision => decision.outcome === "inlined");
        this.panes.inlining.show(decisions.map(decision => decisionRow(decision, this.scopes)));
        this.panes.inlining.note.textContent = `${counted(decisions.length, "decision")}, ${inlined.length} inlined`;
    }

    showScope(scope) {
        this.scope = scope;
        const {bytecode} = this.panes;
        bytecode.show(withChosenNames(readBytecode(scope)));
        bytecode.mark(this.selected);
        bytecode.note.replaceChildren(withoutPackage(scope.name));
        if (scope.callSite)
            bytecode.note.prepend(button(() => this.choose({places: [scope.callSite]}), "Caller"));
    }

    showListings(compile, origins) {
        for (const [id, read] of [["lowered", readLlvm], ["optimized", readLlvm], ["assembly", readAssembly]]) {
            const pane = this.panes[id];
            pane.show(read(compile[id] ?? "", origins, compile.symbols));
            pane.note.textContent = compile[id] ? counted(pane.items.length, "line") : "The compile ended before this";
        }
        if (compile.tier === "quick" && compile.optimized)
            this.panes.optimized.note.textContent = "Quick code is not optimized";
    }

    showStep(index) {
        const step = this.steps[index], {ir, graph} = this.panes;
        if (!step)
            return;
        this.stepIndex = index;
        [...byId("steps").children].forEach((tab, i) => tab.ariaPressed = i === index);
        const rows = byId("only-changes").checked && index > 0 ? onlyChanges(step.comparedRows) : step.comparedRows;
        ir.show(withChosenNames(rows));
        ir.note.textContent = `after ${step.name} · ${counted(step.nodes, "node")} · ${duration(step.ns)}`;
        graph.show(readBlocks(step.rows));
        graph.mark(this.selected);
        const target = ir.mark(this.selected) ?? ir.items.find(item => item.change);
        if (target)
            ir.reveal(target);
    }

    // A row of the tree shows the bytecode that it inlined, and a block of the picture its own rows.
    choose(item, source) {
        const {ir, graph} = this.panes;
        this.selected = item.places[0] ?? null;
        const scope = item.scope ?? this.selected?.scope ?? this.scope;
        if (scope !== this.scope)
            this.showScope(scope);
        for (const pane of Object.values(this.panes)) {
            const first = pane.mark(this.selected);
            const sameBlock = (pane === ir || pane === graph) && pane.items.find(({block}) => block === item.block);
            if (pane !== source && (sameBlock || first))
                pane.reveal(sameBlock || first);
        }
        const places = placeAndCallers(this.selected).map(({scope, spot}) => `${withoutPackage(scope.name)}:${spot}`);
        const callee = item.decision?.callee ? [item.decision.callee + item.decision.descriptor] : [];
        document.querySelector("output").textContent = [...callee, ...places].join("  ←  ") || "This has no source line.";
    }
}

addEventListener("DOMContentLoaded", () => new Page(readCompile(byId("compile").textContent)));
