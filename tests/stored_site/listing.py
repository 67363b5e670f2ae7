"""Every page of every object in the database, with the facts that it must show."""

from games.models import LongPosition, Share
from games.play.search_record import SearchRecord
from tests.stored_site.filling import get
from tests.stored_site.stored import StoredPage


def pages_of(visitor, owner):
    cookie = _cookie(visitor)
    for game in owner.games.all():
        yield from (StoredPage(cookie, *page) for page in _game(visitor, game))
    for pages in (_lists(owner), _training(visitor, owner), _practice(owner)):
        yield from (StoredPage(cookie, *page) for page in pages)


def public_pages():
    for share in Share.objects.all():
        yield StoredPage("", share.get_absolute_url(), _moves(share.game))
    for saved in LongPosition.objects.all():
        yield StoredPage("", f"/lab/tree/?saved={saved.digest}", ["7000", "7299"])


def after_the_job(visitor, job):
    moved = ['data-ply="2"']  # The engine's reply to the first move.
    return StoredPage(_cookie(visitor), job.game.get_absolute_url(), moved, awaited=True)


def _cookie(visitor):
    return "; ".join(f"{it.name}={it.value}" for it in visitor.jar if it.name == "sessionid")


def _moves(game):
    return [at.label(move) for at, move in zip(game.positions(), game.moves, strict=False)]


def _game(visitor, game):
    path, download = game.get_absolute_url(), f"/files/games/{game.pk}/"
    yield download, [get(visitor, download)]
    if not game.imported:
        yield path, [f'data-ply="{game.plies}"', game.opponent, *_moves(game)]
    facts = [*game.names, *game.tags.values()]
    if review := getattr(game, "review", None):
        facts.append(f"{review.accuracy:.0f}%")
    yield f"{path}replay/?ply={game.plies}", [*facts, *_moves(game)]
    for note in game.notes:
        yield f"{path}replay/?ply={note['ply']}", [note["text"]]
    for searched in game.engine_moves.all():
        nodes = SearchRecord.from_json(searched.record).snapshot.nodes
        yield f"{path}replay/?ply={searched.index + 1}", [f'data-nodes="{nodes}"']
    for probe in game.probes.all():
        yield f"{path}replay/?ply=0&line={','.join(probe.moves)}", ['data-ply="1"']


def _lists(owner):
    yield "/history/", [game.get_absolute_url() for game in owner.games.all()]
    finished = owner.games.filter(outcome__isnull=False, digest="")
    yield "/record/", [game.opponent for game in finished]
    if not owner.is_guest:
        yield "/accounts/", [owner.username]
    for saved in owner.difficulties.all():
        yield f"/difficulty/{saved.kind}/", saved.choice["name"].split(" with ")


def _training(visitor, owner):
    yield "/training/weights/", [each.name for each in owner.weight_sets.all()]
    for weight_set in owner.weight_sets.all():
        path = weight_set.get_absolute_url()
        yield path, [weight_set.name, *weight_set.weights]
        yield f"{path}download/", [get(visitor, f"{path}download/")]
    yield "/training/", [run.get_absolute_url() for run in owner.runs.all()]
    for run in owner.runs.all():
        path = run.get_absolute_url()
        yield path, [run.origin, f'data-games="{run.games_done}"']
        for game in run.games.all():
            yield f"{path}update/?game={game.number}", [f"Game {game.number}"]
    yield "/training/arena/", [match.get_absolute_url() for match in owner.matches.all()]
    for match in owner.matches.all():
        yield match.get_absolute_url(), [*match.names, f'data-games="{match.length}"']
        for game in match.games.all():
            plies = len(game.moves)
            yield f"{game.get_absolute_url()}?ply={plies}", [f'data-ply="{plies}"', *game.moves]


def _practice(owner):
    yield "/lab/practice/", [attempt.title for attempt in owner.attempts.all()]
    for attempt in owner.attempts.all():
        yield attempt.url, list(attempt.answers.values())
