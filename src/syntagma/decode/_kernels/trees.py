"""The best dependency tree with one root, and the best nesting of spans.

The first is Chu-Liu-Edmonds in the dense form of Tarjan (1977): follow best incoming arcs,
contract each cycle that closes into a new node, and expand the nodes again in reverse order.
"""

import cython
from cython.cimports.libc.stdlib import calloc, free

Node = cython.struct(
    head=cython.int,  # The best arc into the node: its head word (the root comes after the words),
    dependent=cython.int,  # the word inside the node that it enters,
    weight=cython.double,  # and its weight.
    parent=cython.int,  # The cycle that swallowed the node.
    owner=cython.int,  # For a word: the outermost node that holds it.
    visit=cython.int,  # The number of the walk that reached the node, or 0.
    previous=cython.int,  # The node before it on that walk.
    replaced=cython.bint,  # An arc from outside its cycle took the place of its own.
)
Arc = cython.struct(weight=cython.double, dependent=cython.int)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def best_tree(scores: cython.const[cython.float][:, :], heads: cython.int[:]) -> cython.int:
    """Fill `heads`, with -1 for the root. `scores[i, j]` is for head `j`, or the root if j == i."""
    size = scores.shape[0]
    roots: cython.int = 0
    for word in range(size):
        best: cython.Py_ssize_t = 0
        top = scores[word, 0]
        for head in range(1, size):
            if scores[word, head] > top:
                best, top = head, scores[word, head]
        heads[word] = -1 if best == word else best
        roots += best == word
    if roots == 1 and _all_reach_root(heads):
        return 0
    nodes = cython.cast(cython.pointer[Node], calloc(2 * size + 1, cython.sizeof(Node)))
    arcs = cython.cast(cython.pointer[Arc], calloc(2 * size * (size + 1), cython.sizeof(Arc)))
    allocated: cython.bint = nodes != cython.NULL and arcs != cython.NULL
    if allocated:
        _load(scores, nodes, arcs)
        _expand(nodes, _contract(nodes, arcs, size), heads)
    free(nodes)
    free(arcs)
    if not allocated:
        with cython.gil:
            raise MemoryError
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _all_reach_root(heads: cython.int[:]) -> cython.bint:
    for word in range(heads.shape[0]):
        steps: cython.Py_ssize_t = 0
        head = heads[word]
        while head >= word:  # Earlier words are known to reach it.
            head = heads[head]
            steps += 1
            if steps > heads.shape[0]:
                return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _load(
    scores: cython.const[cython.float][:, :], nodes: cython.pointer[Node], arcs: cython.pointer[Arc]
) -> cython.void:
    size = scores.shape[0]
    largest: cython.double = 0
    for word in range(size):
        nodes[word].owner = word
        for head in range(size):
            arcs[word * (size + 1) + head] = Arc(scores[word, head], word)
            largest = max(largest, abs(scores[word, head]))
    for word in range(size):  # A second root would cost more than any other arc could.
        arcs[word * (size + 1) + size] = Arc(scores[word, word] - 4 * largest - 1, word)
    nodes[size].owner = size
    nodes[size].visit = -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _contract(
    nodes: cython.pointer[Node], arcs: cython.pointer[Arc], size: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Give every node its best arc, adding a node for each cycle, and return the node count."""
    count = size + 1
    for start in range(size):
        node: cython.Py_ssize_t = nodes[start].owner
        last: cython.Py_ssize_t = -1
        while not nodes[node].visit:
            incoming = arcs + node * (size + 1)
            best = size
            for head in range(size):
                if nodes[head].owner != node and incoming[head].weight > incoming[best].weight:
                    best = head
            nodes[node].head, nodes[node].dependent = best, incoming[best].dependent
            nodes[node].weight = incoming[best].weight
            nodes[node].visit, nodes[node].previous = start + 1, last
            last, node = node, nodes[best].owner
            if nodes[node].visit == start + 1:
                _merge(nodes, arcs, size, node, last, count)
                last, node = nodes[node].previous, count
                count += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _merge(
    nodes: cython.pointer[Node],
    arcs: cython.pointer[Arc],
    size: cython.Py_ssize_t,
    first: cython.Py_ssize_t,
    last: cython.Py_ssize_t,
    cycle: cython.Py_ssize_t,
) -> cython.void:
    """Make the walk from `first` to `last` into the node `cycle`."""
    merged = arcs + cycle * (size + 1)
    member = last
    while member != nodes[first].previous:
        nodes[member].parent = cycle
        for head in range(size + 1):
            arc = arcs[member * (size + 1) + head]
            arc.weight -= nodes[member].weight
            if member == last or arc.weight > merged[head].weight:
                merged[head] = arc
        member = nodes[member].previous
    for word in range(size):
        if nodes[nodes[word].owner].parent == cycle:
            nodes[word].owner = cycle


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _expand(
    nodes: cython.pointer[Node], count: cython.Py_ssize_t, heads: cython.int[:]
) -> cython.void:
    size = heads.shape[0]
    for node in range(count - 1, -1, -1):
        if node == size or nodes[node].replaced:
            continue
        inner: cython.Py_ssize_t = nodes[node].dependent
        heads[inner] = -1 if nodes[node].head == size else nodes[node].head
        while inner != node:
            nodes[inner].replaced = True
            inner = nodes[inner].parent


def spanning_tree(scores: cython.const[cython.float][:, :], heads: cython.int[:]) -> None:
    with cython.nogil:
        best_tree(scores, heads)


Cell = cython.struct(
    total=cython.float, split=cython.int
)  # `split` ends the first child, or is -1.


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def best_nesting(gains: cython.const[cython.float][:, :], spans: cython.int[:, ::1]) -> cython.int:
    """List the spans that do not cross and gain most, parents first, and return their number.

    `gains[i, j]` is for the words from `i` to `j`, both included. It is CKY with a split only
    after a span that gains, so it is quadratic when few do. `spans` has two rows for each word.
    """
    size: cython.int = gains.shape[0]
    table = cython.cast(cython.pointer[Cell], calloc((size + 3) * size, cython.sizeof(Cell)))
    if not table:
        with cython.gil:
            raise MemoryError
    waiting = cython.cast(cython.p_int, table + (size + 1) * size)
    for first in range(size - 1, -1, -1):
        row = table + first * size
        gainers: cython.int = 0
        for last in range(first, size):
            top = row[size + last].total
            split: cython.int = -1
            for k in range(gainers):
                total = row[waiting[k]].total + table[(waiting[k] + 1) * size + last].total
                if total > top:
                    top, split = total, waiting[k]
            if gains[first, last] > 0:
                top += gains[first, last]
                waiting[gainers] = last
                gainers += 1
            row[last].total, row[last].split = top, split
    count: cython.int = 0
    depth: cython.int = 1
    first, waiting[0] = 0, size - 1  # A stack of the last words of the cells that we are in.
    while depth:
        last = waiting[depth - 1]
        if first > last:
            depth -= 1
            continue
        if gains[first, last] > 0:
            spans[count, 0], spans[count, 1] = first, last + 1
            count += 1
        if table[first * size + last].split < 0:
            first += 1
        else:
            waiting[depth] = table[first * size + last].split
            depth += 1
    free(table)
    return count


def nested_spans(gains: cython.const[cython.float][:, :], spans: cython.int[:, ::1]) -> int:
    return best_nesting(gains, spans)
