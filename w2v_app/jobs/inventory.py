"""The list of a workspace's contents that the browser keeps, to tell later what has gone."""

import json

from w2v_app import wording
from w2v_app.jobs.files import KINDS
from w2v_app.jobs.kept import MAX_LOSSES
from w2v_app.jobs.visitors import Visitors
from w2v_app.jobs.workspace import Workspace

LONGEST_TITLE = 200  # characters
LONGEST = 12 * MAX_LOSSES * (LONGEST_TITLE + 10)  # a character takes at most 12 in JSON


def write(space: Workspace, server: Visitors) -> str:
    titles = [
        f"Your {KINDS[type(file.item)].one} {file.title}" for file in space.files.by_name.values()
    ]
    titles += [t for job, t in space.titles.items() if job.active or job.state == "finished"]
    titles = [title[:LONGEST_TITLE] for title in titles[:MAX_LOSSES]]
    return json.dumps({"server": server.id, "workspace": space.id, "titles": titles})


def report_losses(written: object, space: Workspace, server: Visitors) -> None:
    """If the list is of an earlier workspace, tell the visitor that all on it is gone, and why."""
    try:
        listed = json.loads(written) if isinstance(written, str) and len(written) < LONGEST else {}
    except (ValueError, RecursionError):
        return
    match listed:
        case {"server": str(was), "workspace": str(earlier), "titles": list(titles)}:
            away = (
                f"you were away for more than {wording.duration(60 * server.limits.keep_minutes)}"
            )
            because = away if was == server.id else "the server restarted"
            for title in titles[:MAX_LOSSES] if earlier != space.id else ():
                space.tell_of_loss(str(title)[:LONGEST_TITLE], because)
