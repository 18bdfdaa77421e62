// The panes of rows. Text from the program enters the document only as text nodes and attribute values.

const MAX_NAME_IN_GUTTER = 11;

const byId = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function htmlElement(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

// "String::hashCode", for "java.lang.String::hashCode".
function withoutPackage(name) {
    return name.replace(/^[^:]*\./, "");
}

// "12" in the compiled method, and "hashCode:12" in an inlined one.
function shortPlace({scope, spot}) {
    if (!scope.callSite)
        return spot;
    const name = scope.name.slice(scope.name.lastIndexOf("::") + 2);
    return `${name.length > MAX_NAME_IN_GUTTER ? name.slice(0, MAX_NAME_IN_GUTTER - 1) + "…" : name}:${spot}`;
}

// An item is something to click: {element, places}, and what else `onChoice` needs.
class Pane {
    items = [];

    constructor(id, onChoice) {
        this.section = byId(id);
        this.note = this.section.querySelector(".note");
        this.body = this.section.querySelector(".body");
        this.body.onclick = event => {
            const item = this.items.find(({element}) => element.contains(event.target));
            if (item && getSelection().isCollapsed)
                onChoice(item, this);
        };
    }

    // Marks the items of the place, and more faintly those of code that was inlined there. Returns the first.
    mark(selected) {
        const isSelected = place => place.key === selected?.key;
        const isWithin = place => placeAndCallers(place.scope.callSite).some(isSelected);
        let firstSelected, firstWithin;
        for (const item of this.items) {
            if (item.element.classList.toggle("selected", item.places.some(isSelected)))
                firstSelected ??= item;
            if (item.element.classList.toggle("within", item.places.some(isWithin)))
                firstWithin ??= item;
        }
        return firstSelected ?? firstWithin;
    }
}

class RowPane extends Pane {
    constructor(id, onChoice, gutterOf = shortPlace) {
        super(id, onChoice);
        this.gutterOf = gutterOf;
    }

    show(rows) {
        const list = htmlElement("div", "rows");
        let gutter = 2;
        this.items = rows.map(row => {
            const element = list.appendChild(htmlElement("div", `row ${row.kind ?? ""} ${row.change ?? ""}`, row.text));
            if (row.remark)
                element.append("  ", htmlElement("small", "", row.remark));
            if (row.place) {
                element.dataset.place = this.gutterOf(row.place);
                gutter = Math.max(gutter, element.dataset.place.length);
            }
            if (row.depth !== undefined)
                element.style.setProperty("--depth", row.depth);
            return {...row, element, places: row.place ? [row.place] : []};
        });
        list.style.setProperty("--gutter", `${gutter}ch`);
        this.body.replaceChildren(list);
    }

    reveal(item) {
        this.body.scrollTop = item.element.offsetTop - this.body.clientHeight / 4;
    }
}

