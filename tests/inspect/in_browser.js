// Added to a compile's page by ./browser. It runs the case that CASE names, and leaves a verdict on the document.

const all = selector => [...document.querySelectorAll(selector)];
const rowWith = (pane, text) => all(`#${pane} .row`).find(row => row.textContent.includes(text));
const click = element => element.dispatchEvent(new MouseEvent("click", {bubbles: true}));
const showPass = name => click(all("#steps button").find(tab => tab.firstChild.data === name));

function expect(holds, what) {
    if (!holds)
        throw new Error(what);
}

function isInView(row) {
    const box = row.getBoundingClientRect(), view = row.closest(".body").getBoundingClientRect();
    return box.top >= view.top && box.bottom <= view.bottom;
}

const overlap = (one, other) => one.x < other.x + other.width && other.x < one.x + one.width &&
                                one.y < other.y + other.height && other.y < one.y + one.height;

function checkPicture() {
    const boxes = all(".block rect").map(rect => rect.getBBox()), labels = all("#ir .label:not(.removed, .former)");
    const predecessors = labels.flatMap(label => label.textContent.match(/ b\d+/g) ?? []);
    expect(boxes.length === labels.length, "a box for each block");
    expect(all(".edge").length === predecessors.length, "a line for each edge");
    expect(boxes.every((box, i) => box.x >= 0 && !boxes.slice(i + 1).some(other => overlap(box, other))), "boxes apart");
    expect(!document.querySelector("svg").innerHTML.includes("NaN"), "a place for everything");
}

const CASES = {
    any() {
        for (const tab of all("#steps button")) {
            click(tab);
            checkPicture();
        }
        for (const pane of ["bytecode", "ir", "lowered", "optimized", "assembly"])
            expect(all(`#${pane} .row[data-place]`).length > 0, `source lines in ${pane}`);
        const row = all("#assembly .row[data-place]").at(-1);
        click(row);
        expect(row.matches(".selected") && isInView(all("#bytecode .selected")[0]), "from assembly to bytecode");
    },

    sum() {
        expect(rowWith("inlining", "Inspected::seldom").textContent.includes("called: the call is cold"), "a reason");
        showPass("escape");
        expect(rowWith("ir", "= new ").matches(".removed"), "the allocation is removed");
        document.getElementById("only-changes").click();
        expect(!rowWith("ir", "= div ") && rowWith("ir", "= new "), "only changes");
        document.getElementById("only-changes").click();
        document.dispatchEvent(new KeyboardEvent("keydown", {key: "]"}));
        expect(all("#ir .moved, #ir .changed").some(row => /guard.*moved from b/.test(row.textContent)), "a hoisted guard");

        click(rowWith("ir", "= div "));
        const counterparts = {bytecode: "idiv", lowered: "sdiv", optimized: "sdiv", assembly: "idiv"};
        for (const [pane, text] of Object.entries(counterparts))
            expect(rowWith(pane, text).matches(".selected") && isInView(all(`#${pane} .selected`)[0]), `${text} in ${pane}`);
        expect(!rowWith("assembly", "retq").matches(".selected") && all(".block.selected").length, "just that line");
        click(document.querySelector("#bytecode .note button"));
        expect(rowWith("bytecode", "Inspected.divide:(II)I").matches(".selected"), "the caller's line");
        expect(rowWith("assembly", "idiv").matches(".within"), "the inlined code");

        expect(rowWith("bytecode", " Math.max:"), "no package");
        document.getElementById("packages").click();
        expect(rowWith("bytecode", " java/lang/Math.max:"), "the package");

        click(all(".block.returns")[0]);
        expect(isInView(rowWith("ir", "return")) && all(".edge.back").length > 0, "from a block to its rows");
        all("#toggles button").slice(4).forEach(click);
        expect(all(".panes")[1].offsetHeight === 0, "hidden panes leave their room");
        all("#toggles button").slice(4).forEach(click);
        CASES.any();
    },

    oddNames() {
        expect(document.querySelector("h1").textContent.startsWith('Inspected<.script><b>&amp::"\\\\u000a\\u0000é'), "the name");
        expect(rowWith("bytecode", 'ldc "<\/script><img src=x onerror'), "the string");
        expect(all("b, img").length === 0 && document.title !== "1", "no markup from the program");
    },

    refused() {
        expect(document.getElementById("summary").textContent.endsWith("refused · LLVM failed"), "the failure");
        expect(rowWith("bytecode", "lookupswitch") && all("#assembly .row").length === 0, "what there is");
        checkPicture();
    },
};

const errors = [];
addEventListener("error", event => errors.push(event.message));
addEventListener("load", () => {
    try {
        CASES[CASE]();
    } catch (error) {
        errors.push(error.message);
    }
    document.documentElement.dataset.verdict = errors.join("; ") || "passed";
});
