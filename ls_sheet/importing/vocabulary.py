"""Words that fill no field, but tell a skill from a page number and a character from a total."""

from ls_sheet.importing.phrases import keys
from ls_sheet.rules.character import MATERIALS

# Any other name over numbers is a skill as well, but with a warning.
USUAL_SKILLS = keys(
    """
    acrobatie, alchimie, arbalète, arc, arcanes, armes à feu, armes d'hast, artisanat, astronomie, bagarre,
    baratin, bâton, bibliothèque, bijoux, bluff, botanique, bouclier, bricolage, camouflage, chance, chant,
    charisme, chasse, combat, comédie, commandement, commerce, conduite, connaissance, contact, corps à corps,
    course, couteau, cuisine, dague, danse, déguisement, détection, diplomatie, discrétion, dressage, droit,
    écouter, électronique, éloquence, empathie, endurance, épée, épée à deux mains, épée courte, épée longue,
    équitation, érudition, escalade, escamotage, escrime, esquive, estimation, étiquette, filature, flûte, forge,
    fouille, fronde, furtivité, fusil, géographie, griffes, hache, hallebarde, herboristerie, histoire,
    informatique, intimidation, investigation, jeu, lance, lancer, langues, légendes, lire, lire/écrire, luth,
    lutte, magie, marchandage, marteau, masse, mécanique, médecine, mêlée, mensonge, morsure, musique, nage,
    natation, nature, navigation, négociation, observation, occultisme, orientation, parade, pêche, perception,
    persuasion, pickpocket, pièges, pilotage, pistage, pistolet, poignard, poisons, premiers soins, prière,
    psychologie, rapière, recherche, réflexe, réflexes, religion, réparation, sabre, saut, savoir, sciences,
    se cacher, séduction, serrurerie, soins, sorcellerie, stratégie, survie, tactique, théologie, tir,
    tir à l'arc, vigilance, vol, vol à la tire, volonté, archery, axe, bow, brawl, dagger, deception, dodge,
    first aid, haggling, healing, hide, history, insight, leadership, listen, lore, medicine, melee, music,
    parry, riding, shield, sneak, spear, stealth, survival, swimming, sword, tracking
    """
) | keys(",".join(MATERIALS))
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
    trésor, treasure, butin, loot, personnalité, caractère, motivation, objectif, background, historique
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
# After a column of weapons or of skills, these head its score.
SCORE_WORDS = keys("attaque, attack, att, niveau, niv, compétence, comp, skill, chance, chances, jet")
# The row that programs write under a header.
TYPE_NAMES = keys("str, string, text, int, integer, float, number, bool, boolean")
