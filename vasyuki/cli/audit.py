"""The `audit` command."""

from typing import Annotated

import typer

from reports.language import tr
from vasyuki.cli.options import Lang, Language, Out, Tests, known_encoding


def audit(
    tests: Tests,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", callback=known_encoding, help="Of the tests. Default: detect it."),
    ] = None,
    lang: Lang = Language.EN,
    out: Out = None,
) -> None:
    """Check that a test set is right, fair and strong. It changes nothing.

    Exits 0 if it is, 1 with findings, 2 if it could not be checked.
    """
    from reports.wording.audit import audit_report
    from vasyuki.authoring.audit.audit import Audit
    from vasyuki.cli.reporting import conclude, progress, report_folder

    with report_folder("audit", out) as folder:
        with progress(lambda: tr("auditing")) as show:
            report = audit_report(Audit(tests, encoding).run(show))
        conclude(report, folder)
