"""The headings under which --help lists the flags of a command that converts."""

import click

_FLAGS_BY_HEADING = {
    "Where the replays go": ("--auto", "--output", "--name", "--stdout", "--mymtgo", "--at-login"),
    "What the logs do not say": ("--player", "--timezone", "--date", "--format", "--cards", "--mappings"),
    "What is written": ("--since", "--until", "--no-estimates", "--narration-only", "--chat"),
    "For a tournament": (
        "--event", "--round", "--pairings", "--players", "--column", "--swiss-rounds", "--only-paired",
    ),
    "Privacy": ("--anonymize", "--key", "--public"),
    "Looking after the archive": ("--remember", "--without", "--force", "--prune", "--dry-run", "--report"),
}  # fmt: skip
_THE_REST = "Other flags"


def _heading_of(flag: click.Parameter) -> str:
    for heading, names in _FLAGS_BY_HEADING.items():
        if flag.opts[-1] in names:
            return heading
    return _THE_REST


class CommandWithHeadings(click.Command):
    """A command that has too many flags for one list."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (*_FLAGS_BY_HEADING, _THE_REST)}
        for flag in self.get_params(ctx):
            if isinstance(flag, click.Option) and (row := flag.get_help_record(ctx)):
                rows[_heading_of(flag)].append(row)
        for heading, listed in rows.items():
            with formatter.section(heading):
                formatter.write_dl(listed)
