"""Which node of an edited tree is which node of the old one."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from ..tree import NodeInfo


def match_nodes(old: Sequence[NodeInfo], new: Sequence[NodeInfo]) -> dict[int, int]:
    """From indices in the old outline to indices in the new. Matched nodes have the same type."""
    matcher = _Matcher(old, new)
    matcher.match_siblings([0], [0])
    matcher.match_moved()
    return matcher.pairs


class _Side:
    """An outline with signatures to compare its nodes by."""

    def __init__(self, outline: Sequence[NodeInfo], numbers: dict[Hashable, int]) -> None:
        self.children: list[list[int]] = [[] for _ in outline]
        for info in outline[1:]:
            self.children[info.parent].append(info.index)
        self.kind = [(info.type, info.attributes.get("ID", "").strip()) for info in outline]
        self.name = [info.name for info in outline]
        self.own = [(info.type, info.name, frozenset(info.attributes.items())) for info in outline]
        self.whole = [0] * len(outline)  # Equal for branches that are the same all the way down.
        self.shape = [0] * len(outline)  # Likewise, but for their ports and names.
        for index in reversed(range(len(outline))):
            below = self.children[index]
            self.whole[index] = numbers.setdefault((self.own[index], *(self.whole[i] for i in below)), len(numbers))
            self.shape[index] = numbers.setdefault((self.kind[index], *(self.shape[i] for i in below)), len(numbers))
        self.taken: set[int] = set()

    def free(self, indices: Sequence[int]) -> list[int]:
        return [index for index in indices if index not in self.taken]

    def below(self, indices: Sequence[int]) -> dict[int, int]:
        """The children of the free nodes, each to its parent."""
        return {child: index for index in self.free(indices) for child in self.children[index]}

    def holders(self, indices: Sequence[int]) -> defaultdict[int, set[int]]:
        """For each branch directly below the free nodes, which of them hold it."""
        found = defaultdict(set)
        for child, parent in self.below(indices).items():
            found[self.whole[child]].add(parent)
        return found


_Signature = Callable[[_Side, int], Hashable]


def _whole(side: _Side, index: int) -> Hashable:
    return side.whole[index]


_SAME_SHAPE: tuple[_Signature, ...] = (
    lambda side, index: (side.own[index], side.shape[index]),
    lambda side, index: (side.kind[index], side.name[index], side.shape[index]),
)
_SAME_NODE: tuple[_Signature, ...] = (
    lambda side, index: side.own[index],
    lambda side, index: (side.kind[index], side.name[index]),
    lambda side, index: side.kind[index],
)


class _Matcher:
    """Works from the top down, and among siblings from the surest evidence to the weakest."""

    def __init__(self, old: Sequence[NodeInfo], new: Sequence[NodeInfo]) -> None:
        numbers: dict[Hashable, int] = {}
        self._old = _Side(old, numbers)
        self._new = _Side(new, numbers)
        self.pairs: dict[int, int] = {}

    def match_siblings(self, olds: list[int], news: list[int]) -> None:
        old = self._old
        new = self._new
        # The untouched ends come first, so that of two equal siblings each keeps its own state.
        for step in (1, -1):
            for before, after in zip(old.free(olds)[::step], new.free(news)[::step], strict=False):
                if old.whole[before] != new.whole[after]:
                    break
                self._pair(before, after)
        self._pair_by(_whole, olds, news)
        # A branch may have been wrapped or unwrapped. Its wrapper must then not be taken for it.
        inside = new.below(news)
        wrapped = self._pair_by(_whole, olds, list(inside))
        wrappers = {inside[after] for _, after in wrapped}
        inside = old.below(olds)
        unwrapped = self._pair_by(_whole, list(inside), news)
        former_wrappers = {inside[before] for before, _ in unwrapped}
        if len(old.free(olds)) != len(new.free(news)):  # Or else they are two old siblings, and a node moved in or out.
            olds = [index for index in olds if index not in former_wrappers]
            news = [index for index in news if index not in wrappers]
        for signature in _SAME_SHAPE:
            self._pair_by(signature, olds, news)
        self._pair_by_shared_child(olds, news)
        for signature in _SAME_NODE:
            self._pair_by(signature, olds, news)

    def match_moved(self) -> None:
        """Whole branches that have gone to another parent."""
        self._pair_by(_whole, range(len(self._old.whole)), range(len(self._new.whole)))

    def _pair_by(self, signature: _Signature, olds: Sequence[int], news: Sequence[int]) -> list[tuple[int, int]]:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for after in self._new.free(news):
            waiting[signature(self._new, after)].append(after)
        found = []
        for before in olds:
            alike = waiting.get(signature(self._old, before)) if before not in self._old.taken else None
            while alike and alike[0] in self._new.taken:
                alike.popleft()
            if alike:
                found.append((before, alike[0]))
                self._pair(before, alike.popleft())
        return found

    def _pair_by_shared_child(self, olds: list[int], news: list[int]) -> None:
        """Two nodes that hold the same branch, if no sibling of either does."""
        new_holders = self._new.holders(news)
        for branch, holders in self._old.holders(olds).items():
            if len(holders) == len(new_holders[branch]) == 1:
                self._pair_by(_SAME_NODE[-1], list(holders), list(new_holders[branch]))

    def _pair(self, before: int, after: int) -> None:
        self.pairs[before] = after
        self._old.taken.add(before)
        self._new.taken.add(after)
        if self._old.children[before]:
            self.match_siblings(self._old.children[before], self._new.children[after])
