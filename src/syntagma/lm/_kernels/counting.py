"""The passes that turn a row of word numbers into a trie of counts, and counts into estimates."""

import cython


def sort_places(
    codes: cython.const[cython.int][::1], cursors: cython.int[::1], out: cython.int[::1]
) -> int:
    """List the places of all that is predicted, by word, and return how many there are.

    `cursors` comes as the count of each word, and is used up.
    """
    total: cython.int = 0
    with cython.nogil:
        for word in range(1, cursors.shape[0]):
            cursors[word], total = total, total + cursors[word]
        for i in range(codes.shape[0]):
            if codes[i] > 0:
                out[cursors[codes[i]]] = i
                cursors[codes[i]] += 1
    return total


def extend(
    codes: cython.const[cython.int][::1],
    by_word: cython.const[cython.int][::1],
    nodes: cython.int[::1],
    starts: cython.int[::1],
    words: cython.int[::1],
    counts: cython.int[::1],
) -> int:
    """Make each n-gram one word longer, and return how many distinct ones that gives.

    `nodes` numbers the n-gram that ends at each place, or is -1, and is brought up to date.
    `starts` comes as zeros, and leaves as where the extensions of each shorter n-gram begin.
    """
    found: cython.int = 0
    start: cython.int = 0
    with cython.nogil:
        for i in range(1, codes.shape[0]):
            if codes[i] > 0 and nodes[i - 1] >= 0:
                starts[nodes[i - 1] + 1] += 1
        for parent in range(1, starts.shape[0]):
            starts[parent] += starts[parent - 1]
        # A stable sort by context. `counts` holds the places, each until it has been read.
        for i in range(by_word.shape[0]):
            place = by_word[i]
            if place and nodes[place - 1] >= 0:
                counts[starts[nodes[place - 1]]] = place
                starts[nodes[place - 1]] += 1
        nodes[:] = -1
        for i in range(starts[starts.shape[0] - 1]):  # With no branch, these reads overlap.
            words[i] = codes[counts[i]]
        for parent in range(starts.shape[0]):
            stop, starts[parent] = starts[parent], found
            previous: cython.int = -1
            for i in range(start, stop):
                place, word = counts[i], words[i]
                if word != previous:
                    previous, words[found], counts[found] = word, word, 0
                    found += 1
                counts[found - 1] += 1
                nodes[place] = found - 1
            start = stop
    return found


def link(
    words: cython.const[cython.int][::1],
    starts: cython.const[cython.int][::1],
    first: cython.int,
    shorter: cython.const[cython.int][::1],
    out: cython.int[::1],
) -> bool:
    """Find the suffix of each child of the nodes from `first` on, whose own are in `shorter`.

    Return whether all are there.
    """
    missing: cython.bint = False
    at: cython.int
    size: cython.int
    with cython.nogil:
        for parent in range(shorter.shape[0]):
            for node in range(starts[first + parent], starts[first + parent + 1]):
                at = starts[shorter[parent]]
                size = starts[shorter[parent] + 1] - at
                if not size:
                    missing = True
                    break
                while size > 1:
                    half = size >> 1
                    at += half * (words[at + half] <= words[node])
                    size -= half
                missing |= words[at] != words[node]
                out[node - starts[first]] = at
    return not missing


def tally(places: cython.const[cython.int][::1], out: cython.int[::1]) -> None:
    """As `bincount` for the places in range, but with no 64-bit copy of them."""
    with cython.nogil:
        for i in range(places.shape[0]):
            if 0 <= places[i] < out.shape[0]:
                out[places[i]] += 1


def interpolate(
    starts: cython.const[cython.int][::1],
    counts: cython.const[cython.int][::1],
    discounts: cython.const[cython.double][::1],
    per_type: cython.double,
    added: cython.double,
    probabilities: cython.double[::1],
    backoffs: cython.double[::1],
) -> None:
    """Mix the counts of each context with `probabilities`, which come as the lower order's.

    The lower order weighs as much as the `discounts` of the counts 0, 1, 2 and more, plus
    `per_type` for each word seen, plus `added`.
    """
    with cython.nogil:
        for parent in range(backoffs.shape[0]):
            first, stop = starts[parent] - starts[0], starts[parent + 1] - starts[0]
            total: cython.double = added
            spare: cython.double = added
            for i in range(first, stop):
                total += counts[i] + per_type * (counts[i] > 0)
                spare += discounts[min(counts[i], 3)] + per_type * (counts[i] > 0)
            if not total:
                total = spare = 1
            backoffs[parent] = spare / total
            for i in range(first, stop):
                own = counts[i] - discounts[min(counts[i], 3)]
                probabilities[i] = (own + spare * probabilities[i]) / total
