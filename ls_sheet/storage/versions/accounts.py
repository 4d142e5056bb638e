"""A tally is the replay of its moves since a checkpoint, and two versions of it merge by the union of their moves."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ls_sheet.storage.json.lineage import BY_HAND, Account, Clock, Lineage, Move, joined_clock


def total(account: Account) -> int:
    """The latest setting or else the checkpoint, then each move that no setting replaces, within its limits."""
    moves = unreplaced(account)
    settings = _settings(moves)
    value = settings[-1][0] if settings else account.start
    for move in moves:
        if move.to is None:
            low, high = move.limits
            value = max(min(low, value), min(value + move.amount - move.counted, max(high, value)))
    return value


def before_spending(account: Account) -> int:
    """The most there was before play took some, as arrows or as loot, since it was last lowered by hand."""
    value = most = total(account)
    for move in reversed(account.moves):
        if move.amount < 0 and not move.has_cause:
            return most
        value -= move.amount - move.counted
        most = max(most, value) if move.amount < move.counted else most
    return max(most, account.start + account.spent) if account.spent else most


def unreplaced(account: Account) -> list[Move]:
    """The moves and settings that no standing setting saw."""
    seen: Clock = {}
    found = []
    for move in reversed(account.moves):
        is_replaced = move.made.number <= seen.get(move.made.writer, -1)
        if not is_replaced:
            found.append(move)
        # A setting names only what was unreplaced when it was made, so the rest is found through those.
        if move.saw and (move.amount or is_replaced):
            seen = joined_clock(seen, move.saw.items())
    return found[::-1]


def with_moves(account: Account, moves: Iterable[Move]) -> Account:
    """The account with these moves, each of which replaces any move that has its id."""
    by_id = {move.id: move for move in (*account.moves, *moves)}
    return replace(account, moves=tuple(sorted(by_id.values(), key=lambda move: (move.made, move.id))))


def folded(account: Account, keep: int) -> Account:
    """The same total from a later checkpoint, with `keep` moves at most."""
    cut = max(0, len(account.moves) - keep)
    old = account.moves[:cut]
    clock = joined_clock(account.folded, ((move.stamp.writer, move.stamp.number) for move in old))
    earlier = replace(account, moves=old)
    start = total(earlier)
    later = Account(start, clock, account.moves[cut:], before_spending(earlier) - start)
    # A move cannot leave the list before a later setting that didn't see it, which would then hide it.
    return later if total(later) == total(account) else folded(account, keep - 1)


def join_accounts(*sides: tuple[Account, Lineage]) -> tuple[Account, int | None]:
    """Two accounts of one tally become one. At a clash, the total that the other side would give comes too."""
    first, second = sorted(sides, key=lambda side: _checkpoint_rank(side[0]), reverse=True)
    if account := _union(*first, *second) or _union(*second, *first):
        settings = _settings(unreplaced(account))
        rivals = [
            to
            for to, move in settings
            if to != settings[-1][0]
            and not any(
                each.has_seen(move.stamp) and each.has_seen(settings[-1][1].stamp) for _, each in sides
            )
        ]
        return account, total(account) - settings[-1][0] + rivals[-1] if rivals else None
    # Neither checkpoint is known to the other side, so only the user can tell.
    (other, _), (account, lineage) = sorted(sides, key=lambda side: (side[1].latest, total(side[0])))
    unseen = sum(move.amount for move in other.moves if not lineage.has_seen(move.stamp))
    offers = (total(other), total(account) + unseen)
    return account, next((offer for offer in offers if offer != total(account)), None)


def _union(base: Account, lineage: Lineage, other: Account, other_lineage: Lineage) -> Account | None:
    """`base` with the moves of `other`. `None` if one of those may already be in its checkpoint."""
    if not lineage.includes_all(other.folded):
        return None
    saw_the_checkpoint = other_lineage.includes_all(base.folded)
    listed = {move.id: move for move in base.moves}
    moves = []
    for move in other.moves:
        if move.id in listed:
            own = listed[move.id]
            if own.counted != move.counted and not lineage.has_seen(move.made) and not move.counted:
                # It was withdrawn from its journal line before it came in the file, so no checkpoint holds it.
                own = replace(move, amount=own.amount, revised=own.stamp)
            moves.append(_as_last_revised(own, move))
        elif not lineage.has_seen(move.stamp):
            is_plain = move.to is None and not move.has_cause
            if lineage.has_seen(move.made) or not (is_plain or saw_the_checkpoint):
                return None
            moves.append(move)
    return with_moves(base, moves)


def _as_last_revised(listed: Move, other: Move) -> Move:
    """One move as two sides have it. A reason that either has erased stays erased."""

    def rank(move: Move) -> tuple[bool, int, str]:
        number, writer, _ = move.stamp
        # An edit by hand keeps the lowest of its numbers, which comes before all that followed it.
        return bool(move.revised), -number if writer.startswith(BY_HAND) else number, writer

    last = max(listed, other, key=rank)
    if last.counted != listed.counted:
        last = replace(listed, amount=last.amount, revised=last.stamp)
    return replace(last, why=min(listed.why, other.why))


def _settings(moves: Sequence[Move]) -> list[tuple[int, Move]]:
    return [(move.to, move) for move in moves if move.to is not None and move.amount]


def _checkpoint_rank(account: Account) -> tuple[list[int], int, int]:
    return sorted(account.folded.values(), reverse=True), account.start, account.spent
