"""Words that fill no field, but tell a skill from a page number and a character from a total."""

import re

from ls_sheet.importing.lexicon.phrases import by_key, keys
from ls_sheet.rules.sheet.character import CHARACTERISTICS, MATERIALS, Craft


def _spelled(words: str) -> frozenset[str]:
    """Words that are compared with their accents, unlike keys: `de` is not `dé`."""
    return frozenset(map(str.strip, words.split(",")))


# Ways to fight, which name no item.
FIGHTING_STYLES = keys("bagarre, combat, contact, corps à corps, escrime, lancer, lutte, mêlée, tir")
# The usual skills that a column of damage may belong to.
FIGHTING_SKILLS = FIGHTING_STYLES | keys(
    """
    arbalète, arc, armes à feu, armes d'hast, bâton, bouclier, couteau, dague, épée, épée à deux mains, épée courte,
    épée longue, fronde, fusil, griffes, hache, hallebarde, lance, magie, marteau, masse, morsure, pistolet, poignard,
    rapière, sabre, sorcellerie, tir à l'arc, archery, axe, bow, brawl, dagger, melee, shield, spear, sword
    """
)
# The other usual skills that name no item.
ABSTRACT_SKILLS = keys(
    """
    acrobatie, alchimie, arcanes, artisanat, astronomie, baratin, bibliothèque, bluff, botanique, bricolage,
    camouflage, chance, chant, charisme, chasse, comédie, commandement, commerce, conduite, connaissance, course,
    cuisine, danse, défense, déguisement, détection, diplomatie, discrétion, dressage, droit, écouter, électronique,
    éloquence, empathie, endurance, équitation, érudition, escalade, escamotage, esquive, estimation, étiquette,
    filature, fouille, furtivité, géographie, herboristerie, histoire, informatique, intimidation, investigation,
    langues, lecture, écriture, calcul, légendes, lire, lire/écrire, marchandage, mécanique, mensonge, musique, nage,
    natation, nature, navigation, négociation, observation, occultisme, orientation, parade, perception, persuasion,
    pickpocket, pilotage, pistage, premiers soins, prière, psychologie, recherche, réflexe, réflexes, religion,
    réparation, saut, savoir, sciences, se cacher, séduction, serrurerie, soins, stratégie, survie, tactique,
    théologie, vigilance, vol, vol à la tire, volonté, deception, defence, dodge, first aid, haggling, healing,
    history, insight, leadership, listen, lore, music, parry, riding, assommer, crochetage, déplacement silencieux,
    flair, grimper, jonglerie, couture, menuiserie, sneak, stealth, survival, swimming, tracking
    """
)
# After a skill and a slash, these are its specialisation.
SPECIALITIES = keys(",".join(MATERIALS)) | keys(
    "bijoux, flûte, forge, jeu, luth, pièges, poisons, poterie, pêche"
)
PEACEFUL_SKILLS = ABSTRACT_SKILLS | SPECIALITIES | keys("médecine, medicine, hide")
# Any other name over numbers is a skill as well, but with a warning.
USUAL_SKILLS = PEACEFUL_SKILLS | FIGHTING_SKILLS
# Facts about a character, or about its place in a book, even when they are numbers.
FACTS = keys(
    """
    n°, nº, no, num, numéro, #, id, index, code, réf, référence, page, pages, p, pg, source, livre, book, url,
    niveau, niv, nv, level, lvl, rang, rank, grade, tier, fp, facteur de puissance, cr, challenge, puissance,
    challenge rating, dangerosité, danger, menace, dv, dés de vie, hd, hit dice, ca, ac, classe d'armure, armor
    class, armour class, thac0, tac0, nombre, nb, nbre, quantité, qté, effectif, number, count, quantity, no
    appearing, poids, weight, height, hauteur, prix, price, coût, cost, solde, salaire, prime, date, année, year,
    naissance, séance, session, acte, chapitre, scène, salle, total, somme, moyenne, génération, range, allonge,
    reach, sexe, genre, gender, sex, classe, class, métier, profession, occupation, rôle, role, titre, surnom,
    alias, lieu, location, ville, habitat, environment, environnement, alignement, alignment, align, sens, senses,
    langues parlées, languages, jets de sauvegarde, saving throws, saves, immunités, immunities, résistances,
    resistances, passive perception, perception passive, proficiency bonus, bonus de maîtrise, trésor, treasure,
    butin, loot, personnalité, caractère, motivation, objectif, background, historique, bonus aux dégâts, bonus de
    dégâts, modificateur de dégâts, damage bonus, perte de san, sanity loss, régénération, regeneration, rareté,
    rarity, nombre rencontré, jet de sauvegarde, sauvegardes, langue, portrait, tenue, yeux, cheveux, origine,
    religion pratiquée, signe particulier
    """
)
# A header that holds one of these words is a fact too, as in `speed_fly` or `STR save`.
FACT_WORDS = keys(
    "speed, fly, burrow, save, saves, sauvegarde, mod, modifier, id, passive, darkvision, blindsight, truesight, "
    "tremorsense, cr, ac, xp, page, date, prix, séance, session, nombre, nb, total"
)
COUNTERS = keys(
    """
    xp, px, exp, expérience, experience, points d'expérience, or, po, pièces d'or, gold, gp, argent, money, crédits,
    credits, écus, bourse, mana, pm, mp, points de magie, magic points, points de destin
    """
)
TOTALS = keys(
    "total, totaux, sous-total, subtotal, somme, sum, moyenne, moyennes, moy, average, avg, mean, médiane, "
    "median, minimum, maximum, écart-type"
)
# The titles of tables that hold no characters.
OTHER_TABLES = keys(
    """
    armes, armures, objets, équipement, matériel, inventaire, trésors, butin, prix, tarifs, sorts, lieux, villes,
    règles, légende, listes, paramètres, calendrier, séances, quêtes, weapons, armour, armor, items, equipment,
    loot, prices, spells, places, locations, rules, legend, lists, settings, quests
    """
)
SECRET_WORDS = keys(
    "secret, secrets, secrète, secrètes, mj, gm, dm, confidentiel, confidentielle, spoiler, caché, cachés, cachée, "
    "cachées"
)
UNKNOWN_TO_PLAYERS = re.compile(
    r"(?:joueurs|joueuses|PJs?|players|PCs) (?:(?:l['’])?ignorent|ne (?:le )?savent pas|(?:do not|don['’]t) know)"
    r"|inconnue?s? des (?:joueurs|PJ)",
    re.IGNORECASE,
)
# These mark a secret in `Notes privées`, but not in `Détective privé`.
PRIVATE_WORDS = keys("privé, privés, privée, privées, private, hidden")
# A header made of these and of the two sets above says only that it is for the MJ, as `Notes du MJ` does.
NOTE_WORDS = keys(
    "note, notes, info, infos, informations, commentaire, commentaires, du, de, pour, le, la, for, the, s, only, "
    "seulement, uniquement"
)
# After a column of weapons or of skills, these head its score.
SCORE_WORDS = keys("attaque, attack, att, niveau, niv, compétence, comp, skill, chance, chances, jet")
# These say that a cell is like the one above it.
DITTO = ("idem", "id.", "ditto", "〃", "''", '"')
# The row that programs write under a header.
TYPE_NAMES = keys("str, string, text, int, integer, float, number, bool, boolean")

# The words of the grammar. Each set holds keys, as `key_of` gives them.
POINTS = keys("pt, pts, point, points, pv, pdv, hp")
UNITS = POINTS | keys("%, m, mètre, mètres, cm, kg, ans, ft, feet, pieds, cases")
MEASURES = keys(
    "m, mètre, mètres, cm, mm, km, kg, g, l, litre, litres, h, heures, jour, jours, "
    "ft, feet, pieds, day, days, main, mains"
)
# A number before one of these says what an item holds, or how long it lasts.
CAPACITIES = keys("tour, tours, cases, charges, doses, utilisations, coups, places, personnes")
COINS = keys("po, pa, pc, pp, gp, sp, cp, écu, écus, sou, sous, deniers, crédits, credits, pièces")
# After one of these labels, counted coins or ammunition are items: `Bourse : 12 po 4 pa`.
STOCKS = keys("bourse, or, argent, monnaie, fortune, richesse, munitions, purse, money, ammunition, ammo")
COUNTS = dict.fromkeys(("un", "une", "a", "an"), 1) | {
    word: count
    for listed in (
        "deux trois quatre cinq six sept huit neuf dix",
        "two three four five six seven eight nine ten",
    )
    for count, word in enumerate(listed.split(), 2)
}
COUNTS |= {"douze": 12, "quinze": 15, "vingt": 20, "trente": 30, "twelve": 12, "twenty": 20}
# After a count, one of these makes it a larger one: `deux cents`.
LARGE_COUNTS = keys("cent, cents, mille, douzaine, douzaines, dizaine, dizaines, hundred, thousand, dozen")
# No name ends with one of these, and a number after one is part of the name: `Connaissance des 7 royaumes`.
SMALL_WORDS = _spelled(
    """
    à, a, au, aux, de, du, des, en, le, la, les, et, depuis, vers, sur, contre, pour, avec, par, sans, in, at, of,
    to, the, with
    """
)
# These make a sentence of what would otherwise be a name.
SENTENCE_WORDS = _spelled(
    """
    il, ils, elle, elles, je, tu, nous, vous, on, est, sont, était, ont, ne, qu'il, qu'elle, qu’il, qu’elle, c'est,
    c’est, doit, peut, faut, sauf, dont, si, quand, he, she, they, it, is, are, was, has
    """
)
# With one of these, even a few words tell something about a character.
ASIDE_WORDS = _spelled(
    "qui, que, mais, réalité, fait, vérité, secrètement, secret, secrète, mj, gm, who, but, really, actually"
)
LEVELS = keys("niv, niveau, rang, level, rank")
# After one of these, a number is part of an item's name: `Clef n° 3`.
NUMBERING = LEVELS | keys("n°, nº, #, no, numéro, tome, calibre, type")
# At the end of a line, these keep their hyphen: `demi-elfe`, unlike `Nata-tion`.
COMPOUNDS = _spelled("demi, semi, lance, porte, passe, garde, sous, contre, non, savoir, arc, coupe, half")
# The headers over a list's names and numbers.
COLUMN_WORDS = keys(
    "compétences, compétence, comp, skills, skill, talents, nom, name, score, valeur, value, niveau"
)
# These head some scores on one line, and say nothing more: `Combat : Épée 13, Arc 9`.
SCORE_FAMILIES = keys(
    """
    combat, armes, social, sociales, physique, physiques, mental, bonus, primaires, principales, secondaires, dérivées,
    divers, autres
    """
)
CRAFTS: dict[str, Craft] = by_key({"material": "matériau, material", "object": "objet, object"})
# The scores that a weapon's damage may add on any sheet.
DAMAGE_SCORES = keys(",".join(CHARACTERISTICS)) | keys("bf, bvit, bagi, bintel, bendurance")
DAMAGE_KINDS = keys(
    "tranchant, tranchants, perforant, perforants, contondant, contondants, slashing, piercing, bludgeoning, "
    "poison, venin, maladie, paralysie, saignement, étourdissement, feu, froid, acide, disease, fire"
)
# With a number, these describe an item, though a sheet has no field for them.
ITEM_FACTS = keys(
    """
    portée, range, allonge, reach, parade, parry, cadence, chargeur, solidité, prix, price, valeur, value, critique,
    rayon, recharge, durée
    """
)
AMMUNITION = keys(
    "flèche, flèches, carreau, carreaux, balles, cartouches, billes, pierres, traits, arrows, bolts, bullets, rounds"
)
SHOOTING = keys(
    "arc, arbalète, fronde, fusil, pistolet, revolver, carabine, bow, crossbow, sling, rifle, pistol"
)
CONTAINERS = keys(
    """
    sac, sacoche, besace, havresac, gibecière, fonte, carquois, coffre, coffret, malle, caisse, étui, trousse, pack,
    backpack, bag, saddlebag, sack, satchel, quiver, chest, box
    """
)
# What is used up, and what its effect may move or say.
CONSUMABLES = keys(
    """
    potion, potions, élixir, élixirs, fiole, fioles, flasque, philtre, baume, onguent, remède, antidote, tisane,
    ration, rations, herbes, bandage, bandages, médikit, trousse, seringue, stimulant, drogue, pilule, pilules,
    vial, salve, medkit
    """
)
TALLIES = keys("pv, pdv, hp, points de vie, santé, fatigue, moral, mana, pm")
HEALING_VERBS = keys("soigne, rend, restaure, guérit, heals, restores")
HEALING_NOUNS = keys("soin, soins, guérison, vie, healing")
# In brackets after a score, these say something about it, and are no specialisation.
SCORE_REMARKS = ITEM_FACTS | keys("x, max, min, maximum, base, total, bonus, malus, mod, coût, cost, xp")
# A bare number after one of these is how many there are.
COUNTABLE = AMMUNITION | keys(
    "torche, torches, ration, rations, bougies, potions, fioles, bandages, pitons, candles"
)
# Outside a list of weapons, dice are damage only beside one of these.
WEAPON_NOUNS = FIGHTING_SKILLS - keys("magie, sorcellerie") | keys(
    """
    arme, armes, épées, dagues, couteaux, haches, hachette, massue, gourdin, matraque, fléau, épieu, pique, javelot,
    javelots, javeline, trident, cimeterre, glaive, lame, espadon, claymore, coutelas, stylet, faux, faucille,
    serpe, fourche, fouet, pioche, piolet, maillet, sarbacane, mousquet, arquebuse, revolver, carabine,
    mitraillette, blaster, laser, grenade, grenades, poing, poings, griffe, crocs, cornes, corne, défenses, sabots,
    bec, serres, dard, queue, tentacule, tentacules, coup, club, mace, knife, staff, sling, crossbow, longsword,
    shortsword, scimitar, pistol, taser, mitrailleuse, canon, tromblon, pétoire, lance-flammes, lance-pierre,
    machette, batte, katana, shuriken, harpon, pic, vouge, bardiche, guisarme, morgenstern, francisque, fauchon,
    miséricorde, surin, baïonnette, poêle, tisonnier, hachoir, bolas, pinces, mandibules, ruade, piétinement, rifle,
    gun, bite, claw, claws, gaffe
    """
)
# A weapon with no skill of its own attacks with a score of this name.
ATTACK_SCORES = keys("attaque, attack, att, toucher")
ARMOUR_LABELS = keys("armure, armour, armor")
ARMOUR_NOUNS = ARMOUR_LABELS | keys(
    "cuir, brigandine, cotte, broigne, cuirasse, haubert, gambison, plastron, casque, heaume, bouclier, gilet, "
    "combinaison, veste, tablier, mail, helm, helmet, shield"
)
# What a row of a character's own table may be called.
ROW_KINDS = COLUMN_WORDS | keys(
    "mod, modif, modificateur, modifier, bonus, base, total, sauvegarde, save, js"
)
