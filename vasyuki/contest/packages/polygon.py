"""A problem package of Polygon, which other systems import too."""

from vasyuki.contest.packages.contents import Files, Package, program
from vasyuki.contest.packages.statement import Templates


def polygon_files(package: Package) -> Files:
    templates = Templates(package)
    files = {
        "problem.xml": templates.filled("problem.xml"),
        "check.cpp": program("checker"),
        "files/check.cpp": program("checker"),
        "files/val.cpp": package.validator(),
        "solutions/main.cpp": program("solution"),
        "statements/russian/problem.tex": templates.filled("polygon.tex"),
        "statements/.html/russian/problem.html": templates.filled("statement.html"),
    }
    for number, sample in enumerate(package.samples, 1):
        files[f"statements/russian/example.{number:02}"] = sample.input.encode()
        files[f"statements/russian/example.{number:02}.a"] = sample.answer.encode()
    return files | templates.handouts() | package.numbered("%02d", "%02d.a")
