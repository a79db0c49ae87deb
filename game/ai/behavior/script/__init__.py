"""BehaviorTree.CPP's script language, as in `_while="health < 0.5"` or `code="shots += 1"`.

A script reads and writes blackboard keys, and has no loops or calls, so it always ends and can reach nothing else.

- `syntax` is a recursive descent parser, with one level for each precedence. It gives a syntax tree.
- `closures` compiles that tree to nested Python functions (closure compilation), with each key already resolved to
  its blackboard. Running a script is then a few calls, with no `eval` and no walk over the syntax.
- `operators` says what each sign does to its values.
- `types` walks the same syntax with types in place of values (abstract interpretation), for the checker.

All numbers are floats, and true and false are 1 and 0. A mistake at run time raises Fault, which fails the node.
"""
