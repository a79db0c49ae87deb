"""The script language: text to syntax, and syntax to closures or to the types that it reads and writes."""
