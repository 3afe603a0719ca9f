"""Keeps the notes and corrections that come with a run's inputs, and puts them into replays."""

from pathlib import Path

from .. import limits
from ..annotations.annotated_files import read_annotated
from ..annotations.insertion import set_archetypes, with_notes
from ..annotations.model import Annotations
from ..annotations.notes_file import read_annotations, write_annotations
from ..errors import Error
from ..files import head_of, write_atomically
from ..mtgr.quick import GameText
from ..mtgr.seal import seal, unseal
from ..settings.pseudonyms import is_pseudonym
from ..settings.results import Outcome
from .folder import Folder
from .plan import Plan
from .secrets import is_public
from .tally import Tally

NOT_IN_THE_ARCHIVE = "the archive does not have this match; convert its log first"
NOTHING_TO_KEEP = "it is a .mtgr replay already, and has no notes or corrections; give an MTGO log"


def annotated(games: list[GameText], annotations: Annotations) -> tuple[list[GameText], list[str]]:
    """The games with their notes and archetypes, and any warnings. A public or anonymized replay gets no notes."""
    set_archetypes(games, annotations.archetypes)
    return with_notes(games, Annotations() if _is_for_others(games) else annotations)


def _is_for_others(games: list[GameText]) -> bool:
    return is_public(games) or is_pseudonym(games[0].tags["Player1"])


def keep_annotations(plan: Plan, folder: Folder, tally: Tally) -> set[str]:
    """Keep the notes of the replays and pages among the inputs. Returns their tokens, for the run to make them anew."""
    sent = plan.catalog.annotated
    tokens = set()
    while sent:
        label, (data, is_named) = sent.popitem()
        try:
            found = read_annotated(data, label)
            for token, annotations in found:
                outcome = _keep(token, annotations, label, plan, folder)
                tally.add(outcome)
                if outcome.token:
                    tokens.add(token)
            if not found and is_named:
                raise Error(NOTHING_TO_KEEP)
        except Error as error:
            tally.add(Outcome(inputs=(label,), status="failed", message=str(error).removeprefix(f"{label}: ")))
    return tokens


def _keep(token: str, new: Annotations, label: str, plan: Plan, folder: Folder) -> Outcome:
    stored = folder.file_of(token)
    if not stored and token not in plan.replay_tokens:
        return Outcome(inputs=(label,), status="skipped", message=NOT_IN_THE_ARCHIVE)
    archive = Path(folder.path)
    options = plan.setup.options
    games = _sealed_games(archive / stored) if stored else None
    warnings = []
    if new.notes and (options.public or options.anonymize or (games and _is_for_others(games))):
        new.notes.clear()
        warnings.append("its notes were left out, since this replay is public or anonymized")
    annotations = read_annotations(archive, token).with_added(new)
    if not folder.dry_run:
        write_annotations(archive, token, annotations)
        if stored and token not in plan.replay_tokens:
            warnings += annotate_in_place(archive / stored, annotations, has_new_life=bool(new.life))
    return Outcome(inputs=(label,), status="read", token=token, warnings=tuple(warnings))


def _sealed_games(path: Path) -> list[GameText] | None:
    return unseal(head_of(path, limits.MTGR_BYTES))


def annotate_in_place(path: Path, annotations: Annotations, has_new_life: bool) -> list[str]:
    """Put notes into a replay that cannot be made again now. Returns what to warn of."""
    games = _sealed_games(path)
    if not games:
        return [f"{path} has been edited, or is another program's, and was left as it is"]
    games, warnings = annotated(games, annotations)
    write_atomically(path, seal(games))
    if has_new_life:
        warnings.append("the corrected life is kept, and counts once the match is converted again from its log")
    return warnings
