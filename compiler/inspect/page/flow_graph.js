// The control-flow graph as a picture.

const CHARACTER_WIDTH = 6.7, ZOOM_STEP = 1.4, SMALLEST_FIRST_ZOOM = 0.7;

function svgElement(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, value);
    element.append(...children);
    return element;
}

function captionOf(block) {
    const count = op => block.nodes.filter(node => node.op === op).length;
    const place = block.nodes.find(node => node.place)?.place, last = block.nodes.at(-1).op;
    const details = ["guard", "call"].filter(count).map(op => counted(count(op), op));
    if (!block.successors.length)
        details.push(last);
    return [place ? `${block.name} · ${shortPlace(place)}` : block.name,
            details.join(", ") || counted(block.nodes.length, "node")];
}

function drawEdge({from, to, share, isBack, points}) {
    let path = `M${points[0]}`;
    for (let i = 0; i < points.length; i += 2) {
        const [[x0, y0], [x1, y1]] = points.slice(i, i + 2), middle = (y0 + y1) / 2;
        const bends = from === to ? [x0 + MARGIN, y0, x1 + MARGIN, y1] : [x0, middle, x1, middle];
        path += ` L${x0},${y0} C${bends} ${x1},${y1}`;
    }
    const line = svgElement("path", {
        d: path, class: isBack ? "edge back" : "edge", "stroke-width": 0.7 + share, "marker-end": "url(#arrow)",
    });
    if (from.successors.length === 1)
        return [line];
    const [x, y] = points[1], odds = share < 0.005 ? "<1%" : share > 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
    return [line, svgElement("text", {x: x + 6, y: y - 3, class: "odds"}, odds)];
}

function drawBlock(block, cell, isLoopHeader) {
    const ending = block.successors.length ? "" : block.nodes.at(-1).op === "return" ? "returns" : "leaves";
    return svgElement("g", {class: `block ${ending} ${isLoopHeader ? "loop" : ""}`},
        svgElement("rect", {x: cell.x - cell.width / 2, y: cell.y, width: cell.width, height: BLOCK_HEIGHT, rx: 4}),
        ...captionOf(block).map((line, i) => svgElement("text", {x: cell.x, y: cell.y + 13 + 13 * i}, line)));
}

function drawArrowhead() {
    return svgElement("marker", {
        id: "arrow", markerUnits: "userSpaceOnUse", markerWidth: 7, markerHeight: 7, refX: 7, refY: 3.5, orient: "auto",
    }, svgElement("path", {d: "M0,0 L7,3.5 L0,7 z", fill: "#667080"}));
}

class GraphPane extends Pane {
    constructor(id, onChoice) {
        super(id, onChoice);
        byId("zoom-in").onclick = () => this.zoomTo(this.zoom * ZOOM_STEP);
        byId("zoom-out").onclick = () => this.zoomTo(this.zoom / ZOOM_STEP);
        byId("zoom-fit").onclick = () =>
            this.zoomTo(Math.min(this.body.clientWidth / this.layout.width, this.body.clientHeight / this.layout.height));
    }

    show(blocks) {
        const widthOf = block => Math.max(...captionOf(block).map(line => line.length)) * CHARACTER_WIDTH + 14;
        const {cells, edges, width, height} = this.layout = layOut(blocks, widthOf);
        const loopHeaders = new Set(edges.filter(edge => edge.isBack).map(edge => edge.to));
        this.picture = svgElement("svg", {viewBox: `0 0 ${width} ${height}`, role: "img"}, drawArrowhead());
        edges.forEach(edge => this.picture.append(...drawEdge(edge)));
        this.items = blocks.map(block => ({
            block: block.name,
            places: block.nodes.map(node => node.place).filter(Boolean),
            element: this.picture.appendChild(drawBlock(block, cells.get(block), loopHeaders.has(block))),
        }));
        const isFirst = !this.zoom;
        this.body.replaceChildren(this.picture);
        this.note.textContent = counted(blocks.length, "block");
        this.setZoom(this.zoom ?? Math.min(1, Math.max(this.body.clientWidth / width, SMALLEST_FIRST_ZOOM)));
        if (isFirst)
            this.reveal(this.items[0]);
    }

    setZoom(zoom) {
        this.zoom = zoom;
        this.picture.setAttribute("width", this.layout.width * zoom);
        this.picture.setAttribute("height", this.layout.height * zoom);
    }

    // What is in the middle stays there.
    zoomTo(zoom) {
        const {scrollLeft, scrollTop, clientWidth, clientHeight} = this.body, factor = zoom / this.zoom;
        this.setZoom(zoom);
        this.body.scrollTo((scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
                           (scrollTop + clientHeight / 2) * factor - clientHeight / 2);
    }

    reveal(item) {
        item.element.scrollIntoView({block: "center", inline: "center"});
    }
}

