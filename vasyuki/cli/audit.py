"""`vasyuki audit`."""

from vasyuki.cli.options import Out, Tests


def audit(tests: Tests, out: Out = None) -> None:
    """Check that a test set is right, fair and strong. It changes nothing.

    Exits 0 if it is, 1 with findings, 2 if it could not be checked.
    """
    from vasyuki.authoring.audit import audit
    from vasyuki.cli.reporting import conclude, progress, report_folder

    with report_folder("audit", out) as folder:
        with progress() as show:
            report = audit(tests, show)
        conclude(report, folder)
