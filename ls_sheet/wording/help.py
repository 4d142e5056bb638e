"""Each action's and scene's rule, with the table's house rules filled in."""

from msgspec.structs import asdict

from ls_sheet.messages import Message
from ls_sheet.rules.house.house_rules import HouseRules, Tier
from ls_sheet.rules.rolling.declaration import Declaration
from ls_sheet.wording.language import say, tr


def _figure(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(item.up_to if isinstance(item, Tier) else item for item in value)
    return value


def low_chain_rule(rules: HouseRules) -> str:
    if rules.low_chain_limit is None:
        return tr("A 1 is rolled again and subtracted.")
    return tr("A 1 is rolled again and subtracted, going on from {limit}.", limit=rules.low_chain_limit)


def legendary_rule(rules: HouseRules) -> str:
    limit = rules.legendary_threshold
    return "" if limit is None else tr("A success at {limit} or under is legendary.", limit=limit)


def rule_text(declaration: Declaration, rules: HouseRules) -> str:
    figures = {key: _figure(value) for key, value in asdict(rules).items()}
    figures["lock_rule"] = (
        tr("Above {limit}, nothing else does.", limit=rules.lock_limit) if rules.critical_locks else ""
    )
    figures |= {"low_chain_rule": low_chain_rule(rules), "legendary_rule": legendary_rule(rules)}
    return say(Message(declaration.help.template, figures)).strip()
