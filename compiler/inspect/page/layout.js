// A layered layout for a control-flow graph. Every edge is laid out downwards, a back edge in reverse, and has a
// thin cell in each layer that it crosses, so that it passes through no block.

const BLOCK_HEIGHT = 32, LAYER_GAP = 26, CELL_GAP = 12, MARGIN = 14;
const ORDERING_SWEEPS = 4, PLACING_SWEEPS = 12;
const STRAIGHTNESS = 4; // How much harder a long edge pulls its own cells into line.

const newCell = (layer, width) => ({layer, width, x: 0, above: [], below: []});

// A block lies one layer below the lowest block that leads to it.
function cellsForBlocks(blocks, widthOf) {
    const cells = new Map(blocks.map(block => [block, newCell(0, widthOf(block))]));
    for (const block of blocks) {
        for (const successor of block.successors.filter(({block: next}) => next.order > block.order)) {
            const cell = cells.get(successor.block);
            cell.layer = Math.max(cell.layer, cells.get(block).layer + 1);
        }
    }
    return cells;
}

// The cells from `top` to `bottom`, linked to each other.
function connect(top, bottom, share) {
    const path = [top];
    for (let layer = top.layer + 1; layer <= bottom.layer; layer++) {
        const upper = path.at(-1), lower = layer === bottom.layer ? bottom : newCell(layer, 0);
        const pull = upper.width || lower.width ? 0.5 + share : STRAIGHTNESS;
        upper.below.push({cell: lower, pull});
        lower.above.push({cell: upper, pull});
        path.push(lower);
    }
    return path;
}

// In depth-first order, which starts with few crossings.
function sortIntoLayers(entry, cells) {
    const layers = [], seen = new Set(), stack = [...cells, entry];
    while (stack.length) {
        const cell = stack.pop();
        if (seen.has(cell))
            continue;
        seen.add(cell);
        (layers[cell.layer] ??= []).push(cell);
        stack.push(...cell.below.map(link => link.cell).reverse());
    }
    return layers;
}

// Where the links draw the cell, and how hard.
function attraction(cell, links) {
    const pull = links.reduce((sum, link) => sum + link.pull, 0);
    return pull ? {x: links.reduce((sum, link) => sum + link.pull * link.cell.x, 0) / pull, pull}
                : {x: cell.x, pull: 0.01};
}

// Brings the cells as near to their attractions as their order and widths allow: neighbours that would overlap
// are joined, and move as one group.
function placeLayer(layer, linksOf) {
    const groups = [];
    let offset = 0;
    for (const cell of layer) {
        cell.offset = offset + cell.width / 2;
        offset += cell.width + CELL_GAP;
        const {x, pull} = attraction(cell, linksOf(cell));
        let group = {shift: x - cell.offset, pull, cells: [cell]};
        while (groups.length && groups.at(-1).shift > group.shift) {
            const left = groups.pop(), pull = left.pull + group.pull;
            const shift = (left.shift * left.pull + group.shift * group.pull) / pull;
            group = {shift, pull, cells: left.cells.concat(group.cells)};
        }
        groups.push(group);
    }
    for (const {shift, cells} of groups)
        cells.forEach(cell => cell.x = shift + cell.offset);
}

function sweep(layers, count, visit) {
    for (let round = 0; round < count; round++) {
        [...layers].reverse().forEach(layer => visit(layer, cell => cell.below));
        layers.forEach(layer => visit(layer, cell => cell.above));
    }
}

function arrange(layers) {
    layers.forEach(layer => placeLayer(layer, cell => cell.above));
    sweep(layers, ORDERING_SWEEPS, (layer, linksOf) => {
        const wanted = new Map(layer.map(cell => [cell, attraction(cell, linksOf(cell)).x]));
        layer.sort((one, other) => wanted.get(one) - wanted.get(other));
        placeLayer(layer, linksOf);
    });
    sweep(layers, PLACING_SWEEPS, layer => placeLayer(layer, cell => [...cell.above, ...cell.below]));
}

// Spreads the edges that meet one side of a block along that side, in the order of their other ends.
function portAt(cell, links, link) {
    const index = [...links].sort((one, other) => one.cell.x - other.cell.x).indexOf(link);
    return cell.x + cell.width * ((index + 1) / (links.length + 1) - 0.5);
}

// Points in pairs: the edge curves between the two of a pair, and runs straight through a layer to the next.
function route(edge) {
    const {path, firstLink, lastLink} = edge, top = path[0], bottom = path.at(-1);
    if (top === bottom)
        return [[top.x + top.width / 2, top.y + BLOCK_HEIGHT], [top.x + top.width / 2, top.y]];
    const points = [
        [portAt(top, top.below, firstLink), top.y + BLOCK_HEIGHT],
        ...path.slice(1, -1).flatMap(cell => [[cell.x, cell.y], [cell.x, cell.y + BLOCK_HEIGHT]]),
        [portAt(bottom, bottom.above, lastLink), bottom.y],
    ];
    return edge.isBack ? points.reverse() : points;
}

// Gives a cell for each block, with its centre `x` and its top `y`, and the points of each edge.
function layOut(blocks, widthOf) {
    const cells = cellsForBlocks(blocks, widthOf);
    const edges = blocks.flatMap(from => from.successors.map(({block: to, share}) => {
        const isBack = to.order <= from.order;
        const [top, bottom] = (isBack ? [to, from] : [from, to]).map(block => cells.get(block));
        const path = connect(top, bottom, isBack ? 0 : share);
        return {from, to, share, isBack, path, firstLink: top.below.at(-1), lastLink: bottom.above.at(-1)};
    }));
    const layers = sortIntoLayers(cells.get(blocks[0]), cells.values());
    arrange(layers);
    const left = Math.min(...layers.map(layer => layer[0].x - layer[0].width / 2)) - MARGIN;
    for (const cell of layers.flat()) {
        cell.x -= left;
        cell.y = MARGIN + cell.layer * (BLOCK_HEIGHT + LAYER_GAP);
    }
    return {
        cells,
        edges: edges.map(edge => ({...edge, points: route(edge)})),
        width: Math.max(...layers.map(layer => layer.at(-1).x + layer.at(-1).width / 2)) + MARGIN,
        height: layers.at(-1)[0].y + BLOCK_HEIGHT + MARGIN,
    };
}

