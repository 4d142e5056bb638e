"""Words that fill no field, but tell a skill from a page number and a character from a total."""

import re

from ls_sheet.importing.phrases import keys
from ls_sheet.rules.sheet.character import MATERIALS

# The usual skills that a column of damage may belong to.
FIGHTING_SKILLS = keys(
    """
    arbalète, arc, armes à feu, armes d'hast, bagarre, bâton, bouclier, combat, contact, corps à corps, couteau,
    dague, épée, épée à deux mains, épée courte, épée longue, escrime, fronde, fusil, griffes, hache, hallebarde,
    lance, lancer, lutte, magie, marteau, masse, mêlée, morsure, pistolet, poignard, rapière, sabre, sorcellerie,
    tir, tir à l'arc, archery, axe, bow, brawl, dagger, melee, shield, spear, sword
    """
)
# Any other name over numbers is a skill as well, but with a warning.
USUAL_SKILLS = (
    keys(
        """
    acrobatie, alchimie, arcanes, artisanat, astronomie, baratin, bibliothèque, bijoux, bluff, botanique, bricolage,
    camouflage, chance, chant, charisme, chasse, comédie, commandement, commerce, conduite, connaissance, course,
    cuisine, danse, défense, déguisement, détection, diplomatie, discrétion, dressage, droit, écouter, électronique,
    éloquence, empathie, endurance, équitation, érudition, escalade, escamotage, esquive, estimation, étiquette,
    filature, flûte, forge, fouille, furtivité, géographie, herboristerie, histoire, informatique, intimidation,
    investigation, jeu, langues, légendes, lire, lire/écrire, luth, marchandage, mécanique, médecine, mensonge,
    musique, nage, natation, nature, navigation, négociation, observation, occultisme, orientation, parade, pêche,
    perception, persuasion, pickpocket, pièges, pilotage, pistage, poisons, premiers soins, prière, psychologie,
    recherche, réflexe, réflexes, religion, réparation, saut, savoir, sciences, se cacher, séduction, serrurerie,
    soins, stratégie, survie, tactique, théologie, vigilance, vol, vol à la tire, volonté, deception, defence, dodge,
    first aid, haggling, healing, hide, history, insight, leadership, listen, lore, medicine, music, parry, riding,
    sneak, stealth, survival, swimming, tracking
    """
    )
    | keys(",".join(MATERIALS))
    | FIGHTING_SKILLS
)
# Facts about a character, or about its place in a book, even when they are numbers.
FACTS = keys(
    """
    n°, nº, no, num, numéro, #, id, index, code, réf, référence, page, pages, p, pg, source, livre, book, url,
    niveau, niv, nv, level, lvl, rang, rank, grade, tier, fp, facteur de puissance, cr, challenge, puissance,
    challenge rating, dangerosité, danger, menace, dv, dés de vie, hd, hit dice, ca, ac, classe d'armure,
    armor class, armour class, thac0, tac0, nombre, nb, nbre, quantité, qté, effectif, number, count, quantity,
    no appearing, poids, weight, height, hauteur, prix, price, coût, cost, solde, salaire, prime, date, année,
    year, naissance, séance, session, acte, chapitre, scène, salle, total, somme, moyenne, génération, range,
    allonge, reach, sexe, genre, gender, sex, classe, class, métier, profession, occupation, rôle, role, titre,
    surnom, alias, lieu, location, ville, habitat, environment, environnement, alignement, alignment, align,
    sens, senses, langues parlées, languages, jets de sauvegarde, saving throws, saves, immunités, immunities,
    résistances, resistances, passive perception, perception passive, proficiency bonus, bonus de maîtrise,
    trésor, treasure, butin, loot, personnalité, caractère, motivation, objectif, background, historique,
    bonus aux dégâts, bonus de dégâts, modificateur de dégâts, damage bonus, perte de san, sanity loss,
    régénération, regeneration
    """
)
# A header that holds one of these words is a fact too, as in `speed_fly` or `STR save`.
FACT_WORDS = keys(
    "speed, fly, burrow, save, saves, sauvegarde, mod, modifier, id, passive, darkvision, blindsight, truesight, "
    "tremorsense, cr, ac, xp, page, date, prix, séance, session, nombre, nb, total"
)
COUNTERS = keys(
    """
    xp, px, exp, expérience, experience, points d'expérience, or, po, pièces d'or, gold, gp, argent, money,
    crédits, credits, écus, bourse, mana, pm, mp, points de magie, magic points, points de destin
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
# The headings inside a stat block that are not the name of the next character.
SUBHEADINGS = keys(
    """
    actions, actions légendaires, legendary actions, actions bonus, bonus actions, réactions, reactions, traits,
    capacités, capacités spéciales, abilities, special abilities, pouvoirs, powers, sorts, spells, magie, combat,
    défense, defense, offense, tactique, tactiques, tactics, histoire, history, apparence, appearance, physique,
    relations, social, mental, divers, autres, bonus, profil, comportement, interprétation, citation, accroches,
    tableau des difficultés, difficulty table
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
