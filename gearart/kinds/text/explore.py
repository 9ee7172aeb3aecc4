"""The same words in other fonts and spacings."""

from gearart.formats.fonts import HERSHEY
from gearart.kinds.proposals import ExploreRequest, Values, between


def propose(request: ExploreRequest) -> Values:
    rng = request.rng
    font = rng.choice(HERSHEY)
    is_joined = font in ("scripts", "scriptc", "cursive")
    return {"font": font, "tracking": 0 if is_joined else between(rng, 0, 0.4)}
