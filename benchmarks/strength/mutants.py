"""Mechanical first-order mutants: one small change each, anywhere but in the main block."""

import ast
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from benchmarks.strength.programs import Contestant

# The nearest slips only. Reversing a comparison outright fails on any game, and so measures nothing.
OPERATORS = {
    "<": ["<=", "!="],
    "<=": ["<", "=="],
    ">": [">=", "!="],
    ">=": [">", "=="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
    "+": ["-"],
    "-": ["+"],
    "*": ["+"],
    "/": ["*"],
    "//": ["*"],
    "%": ["*"],
    "&": ["|"],
    "|": ["&"],
    "^": ["|"],
    "<<": [">>"],
    ">>": ["<<"],
    "+=": ["-="],
    "-=": ["+="],
    "*=": ["+="],
    "|=": ["&=", "="],
    "&=": ["|="],
    "^=": ["|="],
    "++": ["--"],
    "--": ["++"],
    "&&": ["||"],
    "||": ["&&"],
    "and": ["or"],
    "or": ["and"],
    "in": ["not in"],
    "not in": ["in"],
    "is": ["is not"],
    "is not": ["is"],
}

Span = tuple[int, int]


class Edit(NamedTuple):
    span: Span
    text: str
    shown: Span  # The code around the change that the mutant's name quotes.


def mutants(solution: Contestant, limit: int | None = None) -> list[Contestant]:
    """Return the mutants in source order, or a seeded sample of `limit`. A few may not compile."""
    source = solution.source
    edits = _CSource(source).edits() if solution.language == "c" else _PythonSource(source).edits()
    by_source = {}
    names = Counter()
    for (start, end), text, (left, right) in sorted(edits):
        changed = source[:start] + text + source[end:]
        if changed == source or changed in by_source:
            continue
        line = source.count("\n", 0, start) + 1
        after = source[left:start] + text + source[end:right]
        name = " ".join(f"line {line}: `{source[left:right]}` -> `{after}`".split())
        names[name] += 1
        if names[name] > 1:
            name += f" ({names[name]})"
        by_source[changed] = replace(solution, name=name, source=changed, witness=None)
    found = list(by_source.values())
    if limit is None or len(found) <= limit:
        return found
    # A prefix of one shuffle, so that a smaller sample needs no binaries that a larger one lacked.
    order = random.Random(solution.name).sample(range(len(found)), len(found))
    return [found[index] for index in sorted(order[:limit])]


def _whole(span: Span, *texts: str) -> list[Edit]:
    return [Edit(span, text, span) for text in texts]


C_TOKEN = re.compile(
    r"""(?P<skipped> //[^\n]* | /\*.*?\*/ | \#[ \t]*define[ \t]+\w+(?:\([^)]*\))? | \#[^\n]* )
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])+' | \w+
    | <<= | >>= | \+\+ | -- | -> | && | \|\| | << | >> | [-+*/%&|^<>=!]= | [^\s\\]""",
    re.VERBOSE | re.DOTALL,
)
C_MAIN = re.compile(r"^#\s*ifndef\s+NO_MAIN", re.MULTILINE)
C_DEFINE = re.compile(r"#[ \t]*define(?:\\\n|[^\n])*")
C_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|\d+)([uUlL]*)")
C_TYPE = re.compile(
    r"void|char|short|int|long|float|double|signed|unsigned|bool|_Bool|const|static|extern|register"
    r"|struct|union|enum|typedef|\w+_t"
)
C_CONTROL = {"if", "while", "for", "switch"}
C_LEVELS = [
    "; { } , ( ) [ ] return else do case",
    "= += -= *= /= %= &= |= ^= <<= >>=",
    "? :",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< <= > >=",
    "<< >>",
    "+ -",
    "* / %",
]
C_PRECEDENCE = {token: level for level, tokens in enumerate(C_LEVELS) for token in tokens.split()}


class _CSource:
    """A C source is read only as tokens and matched brackets. The compiler rejects what those get wrong."""

    def __init__(self, source: str) -> None:
        source = C_MAIN.split(source)[0]
        self.macros = [match.span() for match in C_DEFINE.finditer(source)]
        tokens = [(*match.span(), match[0]) for match in C_TOKEN.finditer(source) if not match["skipped"]]
        # Empty statements fence off the file and each macro, so that no operand runs out of them.
        fences = [0, len(source), *(edge for macro in self.macros for edge in macro)]
        tokens = sorted(tokens + [(edge, edge, ";") for edge in fences])
        self.spans = [(start, end) for start, end, _ in tokens]
        self.words = [word for _, _, word in tokens]
        self.partner = {}
        self.enclosing = []
        opened = []
        for index, word in enumerate(self.words):
            if word in (")", "]", "}"):
                self.partner[index] = opened.pop()
                self.partner[self.partner[index]] = index
            self.enclosing.append(tuple(opened))
            if word in ("(", "[", "{"):
                opened.append(index)
        self.typedefs = {
            self.words[self.statement_end(index) - 1]
            for index, word in enumerate(self.words)
            if word == "typedef"
        }

    def edits(self) -> Iterator[Edit]:
        for index in range(1, len(self.words) - 1):
            yield from self.operator_edits(index)
            yield from self.constant_edits(index)
            yield from self.condition_edits(index)
            yield from self.deletions(index)

    def span(self, first: int, last: int) -> Span:
        return self.spans[first][0], self.spans[last][1]

    def is_type(self, index: int) -> bool:
        word = self.words[index]
        return bool(C_TYPE.fullmatch(word)) or word in self.typedefs or self.words[index - 1] == "struct"

    def ends_header(self, index: int) -> bool:
        return self.words[index] == ")" and self.words[self.partner[index] - 1] in C_CONTROL

    def follows_value(self, index: int) -> bool:
        word = self.words[index - 1]
        if word in (")", "]", "++", "--"):
            return not self.ends_header(index - 1)
        return bool(re.match(r"[\w'\"]", word)) and word not in C_PRECEDENCE and not self.is_type(index - 1)

    def operand_edge(self, index: int, step: int, level: int) -> int:
        """Return the last token, going left or right, that binds tighter than the level of precedence."""
        while True:
            following = index + step
            word = self.words[following]
            if word in (("(", "[") if step > 0 else (")", "]")) and not self.ends_header(following):
                following = self.partner[following]
            elif C_PRECEDENCE.get(word, level + 1) <= level and (
                word not in ("+", "-", "*", "&") or self.follows_value(following)
            ):
                return index
            index = following

    def around(self, index: int, level: int) -> Span:
        return self.span(self.operand_edge(index, -1, level), self.operand_edge(index, 1, level))

    def statement_end(self, index: int) -> int:
        while self.words[index] != ";":
            index = max(index, self.partner.get(index, index)) + 1
        return index

    def operator_edits(self, index: int) -> Iterator[Edit]:
        word = self.words[index]
        if word in ("++", "--") or (
            word in OPERATORS and not word[0].isalpha() and self.follows_value(index)
        ):
            shown = self.around(index, C_PRECEDENCE.get(word, len(C_LEVELS)))
            yield from (Edit(self.spans[index], other, shown) for other in OPERATORS[word])
        elif word in ("!", "~", "-", "abs"):
            last = self.operand_edge(index, 1, len(C_LEVELS))
            yield Edit(self.spans[index], "", self.span(index, last))

    def is_array_size(self, index: int) -> bool:
        if self.words[index - 1] != "[":
            return False
        name = index - 2
        while self.words[name] == "]":
            name = self.partner[name] - 1
        while self.words[name - 1] == "*":
            name -= 1
        return self.is_type(name - 1) or not (self.enclosing[name] or self.in_macro(name))

    def in_macro(self, index: int) -> bool:
        return any(start <= self.spans[index][0] <= end for start, end in self.macros)

    def constant_edits(self, index: int) -> Iterator[Edit]:
        word = self.words[index]
        # An array's size is left alone: a longer one changes nothing, and a shorter one only its neighbour.
        if (match := C_INTEGER.fullmatch(word)) and not self.is_array_size(index):
            digits, suffix = match.groups()
            value = int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
            write = hex if "x" in digits.lower() else str
            texts = [write(other) + suffix if other >= 0 else "(-1)" for other in (value - 1, value + 1)]
        elif re.fullmatch(r"'([ -~]|\\[0nrt])'", word):
            value = ord(ast.literal_eval(word))
            texts = [
                repr(chr(other)) if other != ord("'") else r"'\''" for other in (value - 1 & 255, value + 1)
            ]
            texts = [text for text in texts if text.isascii()]
        elif word in ("true", "false"):
            texts = ["false" if word == "true" else "true"]
        else:
            return
        yield from (Edit(self.spans[index], text, self.constant_context(index)) for text in texts)

    def constant_context(self, index: int) -> Span:
        """Return enough code to tell a constant from the others on its line."""
        start, end = self.around(index, C_PRECEDENCE["&&"])
        if (start, end) != self.spans[index]:
            return start, end
        brackets = self.enclosing[index]
        if brackets and self.words[brackets[-1]] != "{":
            first = self.operand_edge(brackets[-1], -1, len(C_LEVELS))
            return self.span(first, self.partner[brackets[-1]])
        return self.span(index - 1, index) if self.words[index - 1] == "return" else self.around(index, 0)

    def condition_edits(self, index: int) -> Iterator[Edit]:
        word = self.words[index]
        if word in ("if", "while"):
            span = self.span(index + 2, self.partner[index + 1] - 1)
            yield from _whole(span, "0", "1") if word == "if" else _whole(span, "0")
        elif word == "?":
            yield from _whole(self.span(self.operand_edge(index, -1, C_PRECEDENCE["?"]), index - 1), "0", "1")
        elif word in ("&&", "||"):
            # The other constant would settle the whole condition, which is a mutant already.
            neutral = "1" if word == "&&" else "0"
            first, last = (self.operand_edge(index, step, C_PRECEDENCE[word]) for step in (-1, 1))
            yield Edit(self.span(first, index - 1), neutral, self.span(first, last))
            yield Edit(self.span(index + 1, last), neutral, self.span(first, last))

    def starts_statement(self, index: int) -> bool:
        brackets = self.enclosing[index]
        if not brackets or self.words[brackets[0] - 1] != ")" or self.in_macro(index):
            return False
        if any(self.words[bracket] != "{" or self.words[bracket - 1] == "=" for bracket in brackets):
            return False
        if self.words[index - 1] == ":":
            label = self.operand_edge(index - 1, -1, C_PRECEDENCE[":"])
            return self.words[label - 1] in ("case", ";", "{", "}")
        return self.words[index - 1] in (";", "{", "}", "else", "do") or self.ends_header(index - 1)

    def deletions(self, index: int) -> Iterator[Edit]:
        word = self.words[index]
        if word in {*C_CONTROL, "else", "do", "case", "default", "{", "}", ")", ";"} or self.is_type(index):
            return
        if self.starts_statement(index):
            end = self.statement_end(index)
            # Without its last return a function gives whatever a register held, which no test can aim at.
            if word != "return" or any(later != "}" for later in self.rest_of_function(end)):
                yield from _whole(self.span(index, end), ";")

    def rest_of_function(self, index: int) -> list[str]:
        return self.words[index + 1 : self.partner[self.enclosing[index][0]]]


PYTHON_OPERATOR = re.compile(r"#[^\n]*|(not\s+in|is\s+not|[a-z]+|[-+*/%&|^<>=!]+)")
PYTHON_DELETED = (
    ast.Assign,
    ast.AugAssign,
    ast.Expr,
    ast.Return,
    ast.Raise,
    ast.Delete,
    ast.Break,
    ast.Continue,
)


class _PythonSource:
    def __init__(self, source: str) -> None:
        self.source = source
        self.lines = source.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def edits(self) -> Iterator[Edit]:
        for statement in ast.parse(self.source).body:
            if not (isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)):
                yield from self.walk(statement, None)

    def walk(self, node: ast.AST, parent: ast.AST | None) -> Iterator[Edit]:
        # Before Python 3.12, positions inside an f-string are unreliable.
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.JoinedStr) or is_docstring:
            return
        yield from self.node_edits(node, parent)
        annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
        for child in ast.iter_child_nodes(node):
            if child not in annotations:
                yield from self.walk(child, node)

    def offset(self, line: int, column: int) -> int:
        # The parser counts columns in bytes, and the sources hold Russian text.
        return self.line_starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def span(self, node: ast.AST) -> Span:
        return self.offset(node.lineno, node.col_offset), self.offset(node.end_lineno, node.end_col_offset)

    def operator_edits(self, node: ast.AST, operands: list[ast.expr]) -> Iterator[Edit]:
        for index in range(1, len(operands)):
            gap = self.span(operands[index - 1])[1], self.span(operands[index])[0]
            match = next(match for match in PYTHON_OPERATOR.finditer(self.source, *gap) if match[1])
            for other in OPERATORS.get(" ".join(match[1].split()), []):
                yield Edit(match.span(), other, self.span(node))

    def node_edits(self, node: ast.AST, parent: ast.AST | None) -> Iterator[Edit]:
        # Deleting a module's own definition only raises NameError.
        if isinstance(node, PYTHON_DELETED) and parent is not None:
            yield from _whole(self.span(node), "pass")
        match node:
            case ast.Compare():
                yield from self.operator_edits(node, [node.left, *node.comparators])
            case ast.BinOp():
                yield from self.operator_edits(node, [node.left, node.right])
            case ast.AugAssign():
                yield from self.operator_edits(node, [node.target, node.value])
            case ast.BoolOp():
                yield from self.operator_edits(node, node.values)
                neutral = str(isinstance(node.op, ast.And))
                yield from (Edit(self.span(value), neutral, self.span(node)) for value in node.values)
            case ast.UnaryOp():
                start = self.span(node)[0]
                sign = re.match(r"not\s*|.", self.source[start:])
                yield Edit((start, start + sign.end()), "", self.span(node))
            case ast.Call(func=ast.Name(id="abs")):
                yield Edit(self.span(node.func), "", self.span(node))
            case ast.If() | ast.IfExp():
                yield from _whole(self.span(node.test), "False", "True")
            case ast.While():
                yield from _whole(self.span(node.test), "False")
            case ast.comprehension():
                for test in node.ifs:
                    yield from _whole(self.span(test), "False", "True")
            case ast.Constant():
                short = isinstance(parent, ast.expr) and len(ast.unparse(parent)) <= 60
                for other in _neighbours(node.value):
                    yield Edit(self.span(node), repr(other), self.span(parent if short else node))


def _neighbours(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    if isinstance(value, str) and len(value) == 1:
        return [chr(code) for code in (ord(value) - 1, ord(value) + 1) if code >= 0]
    return []
