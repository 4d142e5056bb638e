"""Words that tell an item from what else a list of gear may hold."""

from ls_sheet.importing.lexicon.phrases import keys
from ls_sheet.importing.lexicon.vocabulary import TOTALS


def _spelled(words: str) -> frozenset[str]:
    """Compared with their accents: `salé` is not `sale`."""
    return frozenset(words.split())


# Adjectives, in the masculine singular unless the other forms do more than add `e` or `s`.
QUALIFIERS = _spelled(
    """
    abîmé affûté aiguisé allumé ancien ancienne ardent argenté barbelé béni brisé cabossé caché cassé chargé clouté
    contondant court creux creuse déchargé déchiré dentelé dissimulé doré ébréché elfique émoussé empoisonné
    emprunté enchanté endommagé enflammé ensorcelé entamé équilibré éteint fêlé fendu fermé fragile grand gravé gros
    grosse hérité humide incassable inutilisable inutile intact invisible léger légère long longue lourd lumineux
    lumineuse magique maudit mortel mortelle mouillé neuf neuve ordinaire orné ouvert ouvragé perdu perforant petit
    plein précieux précieuse rapiécé rare renforcé rouillé runique sacré sale scellé sec sèche serti solide tordu
    toxique tranchant troué usé usagé venimeux venimeuse verrouillé vide vieux vieille volé blessed broken cursed
    empty enchanted full hidden magic magical poisoned rusty silvered stolen two-handed couverte écrite enduit
    inconnu offert peint pris rempli
    """
)
COLOURS = _spelled("blanc blanche bleu brun gris jaune noir rouge vert")
ADVERBS = _spelled("assez bien déjà encore légèrement mal non peu plutôt presque toujours très trop very")
# With a word or two after them, these describe an item: `en argent`, `de bonne qualité`.
COMPLEMENTS = _spelled("à de en sans si")
# After `de`, these give some of a thing: `de la corde`, `de quoi écrire`.
PARTITIVES = _spelled("la l' quoi")
PREPOSITIONS = _spelled("à au aux en avec sans pour contre par sur sous dans")
PLACINGS = _spelled("dans sous chez derrière d' mais")
DETERMINERS = _spelled("le la les l' un une son sa ses leur leurs")
# These stand before a determiner, and are no verb: `toutes ses économies`.
WHOLES = keys("tout, toute, tous, toutes")
# No item's name starts with one of these.
CLAUSE_OPENERS = _spelled(
    """
    aucun aucune rien néant pas ni non oui désarmé désarmée se s' ne n' qui que qu' mais car lorsque lorsqu' selon
    seulement uniquement parfois jamais soit voir cf idem etc utilise préfère fuit manie possède mord frappe évite
    plus variable variables none nothing unarmed uses fights
    """
)
# A name made only of these is a total, or a fact about whoever carries the list.
TOTAL_WORDS = TOTALS | keys(
    "totale, poids, charge, encombrement, enc, valeur, porté, portée, en, tout, au, kg, max, maximale, "
    "capacité, weight, load"
)
# Beside a number, these tell about the character.
FACT_LABELS = keys("niveau, niv, level, rang, âge, age")
NOUNS_LIKE_ADJECTIVES = _spelled(
    """
    araignée blé bouée caducée café camée canapé clé cognée dragée épée fée framée fusée gelée karité livrée
    orchidée pavé pâté pâtée poiré poupée purée rosé saké scarabée télé thé traité trophée cartable combustible
    dirigeable portable
    """
)
# These are part of a body, and weigh nothing by themselves.
NATURAL_WEAPONS = keys(
    """
    morsure, griffe, griffes, crocs, cornes, défenses, sabots, bec, serres, dard, queue, tentacule, tentacules,
    poing, poings, coup, mandibules, ruade, piétinement, charge, souffle, étreinte, piqûre, bite, claw, claws
    """
)
