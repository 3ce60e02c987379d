"""Prints Unicode's one-to-one changes of case as C++ tables, for engine/support/text.cpp."""

from collections.abc import Callable

END_OF_ALPHABETS = 0x20000  # Ideographs and private use follow.


def lower(letter: str) -> str:
    return letter.lower()[0]  # Only the dotted capital I gives more: an i and a dot.


def upper(letter: str) -> str:
    return next(form for form in [letter.upper(), letter.title(), letter] if len(form) == 1)


def print_table(name: str, change: Callable[[str], str]) -> None:
    print(f"constexpr CaseChange {name}[] = {{")
    for letter in map(chr, range(END_OF_ALPHABETS)):
        if change(letter) != letter:
            print(f"    {{{ord(letter)}, {ord(change(letter))}}},")
    print("};")


print_table("to_lower", lower)
print_table("to_upper", upper)
