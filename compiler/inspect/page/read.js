// From the compile's data to rows. A row is {text, place, kind}; a place is a source line in one scope, which is
// the compiled method or one inlined copy of another. Nothing here touches the document.

// A name may hold any character. Those that cannot be shown become \uXXXX; a listing keeps its tabs and newlines.
function readCompile(json) {
    const NAMES = ["method", "callee", "descriptor", "name"];
    const escaped = character => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.parse(json, (key, value) => typeof value !== "string" ? value :
        value.replace(NAMES.includes(key) ? /[\p{Cc}\p{Cs}]/gu : /(?![\t\n])[\p{Cc}\p{Cs}]/gu, escaped));
}

// A method with no line numbers is linked by bytecode index.
function placeAt(scope, line, bci) {
    const spot = line === null ? `@${bci}` : `${line}`;
    return {scope, spot, key: `${scope.id}:${spot}`};
}

function readScopes(compile) {
    const scopeOf = (id, name, callSite) => ({
        id, name, callSite,
        depth: callSite ? callSite.scope.depth + 1 : 0,
        bytecode: compile.symbols[compile.scope_symbols[id]].bytecode,
    });
    const scopes = [scopeOf(0, compile.method, null)];
    for (const decision of compile.decisions) {
        decision.place = placeAt(scopes[decision.within], decision.line, decision.bci);
        if (decision.outcome === "inlined")
            scopes[decision.id] = scopeOf(decision.id, decision.callee, decision.place);
    }
    return scopes;
}

// Origins count from 1.
function readOrigins(compile, scopes) {
    return [null, ...compile.origins.map(({scope, line, bci}) => placeAt(scopes[scope], line, bci))];
}

// The place itself, and then the calls through which it was inlined.
function placeAndCallers(place) {
    return place ? [place, ...placeAndCallers(place.scope.callSite)] : [];
}

const linesOf = text => text.split("\n").filter(line => line.trim());

function readBytecode(scope) {
    return linesOf(scope.bytecode).map(line => {
        const [, number, bci, text] = line.match(/^(-?\d+) (\d+) (.*)/s);
        return {text: `${bci.padStart(3)}  ${text}`, place: placeAt(scope, number < 0 ? null : +number, bci)};
    });
}

// A row's key names the same block, state or node after every pass.
function readIr(text, origins) {
    let block;
    return linesOf(text).map(line => {
        if (line.startsWith("b")) {
            block = line.slice(0, line.indexOf(":"));
            return {text: line, key: block, block, kind: "label"};
        }
        if (line.startsWith("    $"))
            return {text: line.slice(2), key: line.match(/\$\d+/)[0], block, kind: "aside"};
        const [, node, op, id, origin] = line.match(/^  (  (?:%\d+ = )?(\w+).*) ; (\d+) (\d+)$/s);
        return {text: node, key: `%${id}`, block, op, place: origins[origin]};
    });
}

// A shared state is printed before its first use, so it has no block of its own to move from.
function describeChange(row, former) {
    if (!former)
        return [{...row, change: "added"}];
    const remark = row.op && former.block !== row.block ? `moved from ${former.block}` : undefined;
    if (former.text !== row.text)
        return [{...former, change: "former"}, {...row, remark, change: "changed"}];
    return [remark ? {...row, remark, change: "moved"} : row];
}

// The rows of `after` with their changes. A removed row follows the last row before it that kept its block.
function compareIr(before, after) {
    const byKey = rows => new Map(rows.map(row => [row.key, row]));
    const formerRows = byKey(before), presentRows = byKey(after), removedAfter = new Map();
    let removed = [];
    const rows = [removed];
    for (const row of before) {
        const present = presentRows.get(row.key);
        if (!present)
            removed.push({...row, change: "removed"});
        else if (present.block === row.block)
            removedAfter.set(row.key, removed = []);
    }
    for (const row of after)
        rows.push(describeChange(row, formerRows.get(row.key)), removedAfter.get(row.key) ?? []);
    return rows.flat();
}

function readSteps(compile, origins) {
    let rows = null;
    return compile.steps.map((step, index) => {
        const before = rows, text = compile.graphs[index];
        rows = text === null ? before : readIr(text, origins);
        return {...step, rows, comparedRows: before && text !== null ? compareIr(before, rows) : rows};
    });
}

// In reverse postorder, as they are printed. The last node has the successors: "-> b1*90, b2".
function readBlocks(rows) {
    const blocks = new Map();
    for (const row of rows) {
        if (row.kind === "label")
            blocks.set(row.block, {name: row.block, order: blocks.size, nodes: []});
        else if (row.op)
            blocks.get(row.block).nodes.push(row);
    }
    for (const block of blocks.values()) {
        const [, list] = block.nodes.at(-1).text.split(" -> ");
        const successors = (list?.split(", ") ?? []).map(successor => {
            const [name, weight = "1"] = successor.split("*");
            return {block: blocks.get(name), weight: +weight.replace(",", ".")};
        });
        const total = successors.reduce((sum, {weight}) => sum + weight, 0);
        block.successors = successors.map(({block, weight}) => ({block, share: weight / total}));
    }
    return [...blocks.values()];
}

// Peak code calls a class or a method by its symbol's index.
function namesOfSymbols(text, symbols) {
    return [...text.matchAll(/\b(?:vm|routine)\.(\d+)\b/g)].map(([, index]) => symbols[index]?.name).join(", ");
}

// An origin goes through LLVM as a line number. The metadata that carries it is left out.
function readLlvm(text, origins, symbols) {
    const places = new Map();
    for (const [, id, origin] of text.matchAll(/^(!\d+) = (?:distinct )?!DILocation\(line: (\d+)/gm))
        places.set(id, origins[origin]);
    const lines = linesOf(text).filter(line => !/^(!\d+ = (distinct )?!DI|!llvm\.dbg|; ModuleID|source_filename)/.test(line));
    const start = Math.max(lines.findIndex(line => line.startsWith("define ")), 0);
    // The function comes first, and the declarations that LLVM prints before it come last.
    return [...lines.slice(start), ...lines.slice(0, start)].map(line => ({
        text: line.replace(/,? !dbg !\d+/, "").replace(/^(\S+:) +;/, "$1 ;"),
        place: places.get(line.match(/!dbg (!\d+)/)?.[1]),
        kind: /^(define |\S+:)/.test(line) ? "label" : /^( |})/.test(line) ? undefined : "aside",
        remark: namesOfSymbols(line, symbols),
    }));
}

// Keeps the code and its constants, and leaves out the tables for the VM and the labels that only they use.
function readAssembly(text, origins, symbols) {
    const rows = [];
    let place = null, isShown = true;
    for (const line of linesOf(text)) {
        const [word, ...operands] = line.trim().split("\t"), operand = operands.join(" ");
        if (word === ".section" || word === ".text")
            isShown = word === ".text" || /^\.(text|rodata)/.test(operand);
        else if (word === ".loc")
            place = origins[operand.split(" ")[1]];
        else if (isShown && !/^\.(cfi_|file|globl|type|size|hidden|p2align|prefalign|L(tmp|func_))/.test(word))
            rows.push(word.endsWith(":") ? {text: word, kind: "label"} : {
                text: `  ${word.padEnd(8)} ${operand}`,
                place: word.startsWith(".") ? null : place,
                remark: namesOfSymbols(operand, symbols),
            });
    }
    return rows;
}

