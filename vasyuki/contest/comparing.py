"""Whether a solution printed the expected answer. A test compares the packages' checker with this."""

ENCODINGS = ("utf-8", "cp1251", "utf-16-le", "utf-16-be", "cp866", "koi8-r")


def same_output(expected: str, actual: bytes) -> bool:
    """Compare two outputs, ignoring line ends, trailing spaces and blank lines, a BOM and the encoding."""
    lines = significant_lines(expected)
    return any(significant_lines(text) == lines for text in readings(actual))


def readings(data: bytes) -> list[str]:
    """Decode the bytes in each accepted encoding. Bytes that do not decode match no answer."""
    return [data.decode(encoding, "replace") for encoding in ENCODINGS]


def significant_lines(text: str) -> list[str]:
    """Return the lines of an output, without all that the comparison ignores."""
    # CR CR LF is what a program gives that prints CR LF to a text stream on Windows.
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return [line.rstrip(" \t") for line in text.removeprefix("\ufeff").rstrip(" \t\n").split("\n")]
