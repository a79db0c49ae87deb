"""From XML files, in either format, to one tree of elements with its subtrees expanded."""
