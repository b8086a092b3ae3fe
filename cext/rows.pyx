"""The common rows of CoNLL-U. tsg/formats/conllu_blocks.py drives this, and reads the others."""


def add_words(list rows not None, lines, Py_ssize_t id_place, Py_ssize_t words):
    """Add to a sentence's `rows`, which hold some `words`, each line that is plainly its next word.

    Returns the number of those lines, and the first other line, or None if there is no other.
    """
    cdef Py_ssize_t added = 0, width = len(rows[0])
    cdef str line
    cdef list row
    for line in lines:
        row = line.split("\t")
        if not (
            len(row) == width
            and "\t\t" not in line
            and line[0] > "#"  # neither white space nor a comment
            and line[len(line) - 1] > " "
            and row[id_place] == f"{words + added + 1}"
        ):
            return added, line
        rows.append(row)
        added += 1
    return added, None
