from engine.analysis import AnalysisEffort, Analyst
from games.models import Review
from games.review.store import columns


def review(game):
    pairs = zip(game.positions(), game.moves, strict=False)
    assessments = [
        Analyst().assess(position, move, AnalysisEffort.QUICK) for position, move in pairs
    ]
    Review.objects.create(game=game, **columns(game, assessments))
