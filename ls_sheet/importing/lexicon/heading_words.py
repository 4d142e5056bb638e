"""Words that tell a character's name from the heading of a section, or from a title.

A heading with none of them is judged by its place and its scores, and left unread in doubt.
"""

from ls_sheet.importing.lexicon.phrases import keys

# The labels of a character's own name. `Ennemi` or `PNJ` may name someone else.
OWN_NAME = keys("nom, name, prénom, first name, nom du pnj, nom du personnage, nom complet")
# These say nothing before a heading's first noun.
QUALIFIERS = keys(
    "le, la, les, un, une, the, vieux, vieil, vieille, jeune, petit, petite, grand, grande, gros, old, young"
)
# No name starts with a possessive, a preposition or a question.
OPENERS = keys(
    """
    son, sa, ses, mon, ma, mes, leur, leurs, ce, ces, qui, que, quoi, quel, quelle, quels, quelles, quelques,
    comment, pourquoi, où, à, au, aux, de, du, en, dans, sur, pour, par, côté, niveau, question, autres, his, her,
    their, my, what, how, who, why, about, in, on, at, other
    """
)
# These head scores that hold only at times, or that are someone else's.
CONDITIONS = keys(
    """
    si, s'il, quand, lorsque, lorsqu'il, lorsqu'elle, sous, avec, sans, après, avant, pendant, contre, face, fois,
    if, when, while, with, without, after, before, under, against, forme, formes, variante, version, mode, phase,
    stade, option, monture, familier, compagnon, variant, form, mount, familiar, rage, fureur, furie, colère, transe,
    enragé, enragée, blessé, blessée, transformé, transformée, métamorphose, transformation, monté, montée, ivre,
    affaibli, affaiblie, épuisé, épuisée, désarmé, désarmée, possédé, possédée, nuit, nuits, jour, lune, tard,
    enraged, wounded, mounted, bloodied
    """
)
# Another game's saving throws look like characteristics.
SAVES = keys("sauvegarde, sauvegardes, saving, saves")
SECTIONS = keys(
    """
    identité, identity, état, allure, apparence, appearance, description, portrait, personnalité, caractère,
    histoire, passé, biographie, background, scores, talents, aptitudes, capacités, pouvoirs, dons, atouts,
    faiblesses, qualités, défauts, traits, relations, amis, alliés, ennemis, contacts, famille, liens, motivations,
    objectifs, buts, notes, équipement, possessions, biens, actions, réactions, tactiques, statistiques, stats,
    profil, informations, infos, généralités, présentation, résumé, détails, compléments, annexes, vie, corps,
    physique, mental, psychologie, jeu, mécanique, technique, entourage, loisirs, métier, occupations, origines,
    enfance, jeunesse, avenir, divers, points, attributs, caractéristiques, compétences, combat, attaques, défenses,
    armes, objets, inventaire, comportement, overview, summary, general, skills, attributes, abilities, equipment,
    features, friends, allies, backstory, données, valeurs, chiffres, santé, savoirs, savoir-faire, connaissances,
    langues, sorts, signes, rumeurs, signalement, potentiel, bagages, legendary, bonus, reactions, special,
    powers, spells, magie, défense, defense, offense, tactique, tactics, history, social, interprétation, citation,
    accroches, tableau, difficulty, règles, techniques, spécialités, particularités, habitudes, manières, anecdotes,
    forces, ressources, formation, éducation, carrière, réputation, personality, relationships, statistics
    """
)
# A heading that starts with one of these stands over several characters.
TITLES = keys(
    """
    acte, chapitre, scène, scénario, séance, épisode, partie, campagne, aventure, rencontre, embuscade, pnj, pnjs,
    bestiaire, personnages, figurants, adversaires, monstres, créatures, habitants, liste, fiche, fiches, auberge,
    taverne, village, château, donjon, salle, bonjour, salut, voici, voilà, act, chapter, scene, session,
    encounter, npcs, bestiary, characters, monsters
    """
)
# Titles, trades and creatures, in the singular. A heading that starts with one names someone.
PEOPLE = keys(
    """
    capitaine, sergent, sgt, lieutenant, caporal, commandant, chef, seigneur, sire, messire, dame, damoiselle,
    monsieur, madame, maître, maîtresse, frère, sœur, père, mère, oncle, tante, abbé, abbesse, évêque, roi, reine,
    prince, princesse, duc, duchesse, comte, comtesse, baron, baronne, marquis, marquise, chevalier, docteur, dr,
    professeur, agent, inspecteur, bailli, prévôt, bourgmestre, garde, gardien, soldat, milicien, sentinelle,
    guetteur, archer, arbalétrier, mercenaire, écuyer, éclaireur, brigand, bandit, voleur, voleuse, assassin, pirate,
    contrebandier, sbire, cultiste, espion, espionne, marchand, marchande, aubergiste, tavernier, forgeron, meunier,
    paysan, paysanne, villageois, chasseur, pêcheur, marin, matelot, passeur, mendiant, serviteur, servante, valet,
    moine, prêtre, prêtresse, mage, sorcier, sorcière, chaman, druide, barde, guerrier, guerrière, médecin, pilote,
    piquier, frondeur, hallebardier, lancier, cavalier, bourreau, geôlier, ruffian, noble, bourgeois, ermite,
    colporteur, apprenti, guérisseur, guérisseuse, herboriste, apothicaire, scribe, artisan, fermier, berger,
    homme, femme, enfant, nain, elfe, gobelin, orc, orque, troll, ogre, géant, kobold, dragon, démon, spectre,
    fantôme, squelette, zombie, goule, vampire, golem, loup, ours, chien, chat, cheval, mule, rat, sanglier,
    araignée, serpent, faucon, drone, robot, captain, sergeant, sir, lord, lady, brother, sister, king, queen,
    guard, soldier, thief, merchant, priest, goblin, skeleton, wolf, bear, dog, horse
    """
)
