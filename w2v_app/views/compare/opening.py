"""What the page shows before anything is chosen: a finding in the State of the Union addresses."""

from w2v_app.session import link

EXAMPLE = "welfare"  # from the general welfare to welfare recipients


def usual_view() -> str:
    """The view for a link that names none. Call it before anything is drawn."""
    has_named = "named" in link.values()  # even if the box was emptied
    if opens := link.is_open():
        link.open_on(corpus="sotu", view="corpora", **{} if has_named else {"word": EXAMPLE})
    return "corpora" if opens or has_named else "models"
