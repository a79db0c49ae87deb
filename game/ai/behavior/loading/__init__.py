"""From XML files to a Tree, in stages like a compiler's. `treefile.TreeFile` is the way in.

1. `reading` parses a file and its includes into elements, and `legacy` rewrites format 3 as format 4.
2. `expansion` puts a fresh copy of each subtree in its place, as a compiler inlines a call, and gives each copy a
   blackboard scope. The result is the outline: a flat list in which a node's index is its identity.
3. `building` makes a node object for each entry, and `wiring` connects its ports to literals, keys and scripts.
4. `checking` follows types through the keys until nothing changes (a data-flow analysis), to find keys that are never
   written or are read as the wrong type.

All the work that can be done once is done here, so that a tick looks up no names and parses nothing.

A stage does not stop at a mistake. It adds it to `Findings` with its file and line and goes on, so that one run
reports everything. Only passing one of the limits in `elements` stops it early: ten subtrees that each use the next
twice are a thousand nodes.
"""
