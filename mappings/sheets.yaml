# The headings of an organizer's sheets. Case, accents, spaces and punctuation do not count, and * is any text.
#
# Two columns with `surely` headings for one job make a sheet ambiguous, unless their cells are the same.
# A `probably` heading counts only if there is no such column, and the earlier one in the list wins.
# `other` headings are known to be none of these.

pairings:
  round:
    surely: [
      round, round number, round no, round nr, round name, rd, rnd, week, week number, week no, wk, matchday,
      "which round*", "what round*", "which week*", "what week*", "league week", runde, spieltag, woche, ronde,
      semaine, ronda, jornada, semana, rodada, turno, runda, kolo,
    ]
    probably: [stage, "*round", "*week", r]
  stage: # tells the Swiss from the playoff
    surely: [timing]
    probably: [stage, phase, phase name, bracket, stage type, round type]
  player1:
    surely: ["player 1 mtgo*", "player a mtgo*", "p1 mtgo*", "your mtgo*", "my mtgo*", "what is your mtgo*", "player mtgo*"]
    probably: [
      player 1 username, player a username, your username, player 1, player a, player one, p1, player 1 name,
      player a name, first player, home, home player, team 1, participant 1, "mtgo *name", your name, reporter,
      reported by, player, player name, username, name, name 1, spieler 1, spieler a, spieler, heim, joueur 1, joueur a,
      joueur, jugador 1, jugador a, jugador, jogador 1, jogador a, jogador, giocatore 1, giocatore, speler 1, gracz 1,
    ]
  player2:
    surely: ["player 2 mtgo*", "player b mtgo*", "p2 mtgo*", "*opponent*mtgo*"]
    probably: [
      player 2 username, player b username, "*opponent*username", player 2, player b, player two, p2, player 2 name,
      player b name, second player, away, away player, team 2, participant 2, opponent, "*opponent*name", your opponent,
      "who was your opponent", "who did you play*", opp, against, name 2, spieler 2, spieler b, gegner, gast, joueur 2,
      joueur b, adversaire, jugador 2, jugador b, rival, oponente, jogador 2, jogador b, giocatore 2, avversario,
      speler 2, gracz 2,
    ]
  result:
    surely: [
      result, results, match result, result string, outcome, "what was the result*", ergebnis, resultat, resultado,
      risultato, uitslag, wynik,
    ]
    probably: [did you win, did you win the match, "*result"]
  score: # read like a result, and beside one
    surely: [score, scores, scores csv, match score, game score, final score, games, "what was the score*"]
  winner:
    surely: [
      winner, match winner, won by, "who won*", "winner*mtgo*", "winner*name", sieger, gewinner, gagnant, vainqueur,
      ganador, vencedor, vincitore, winnaar,
    ]
  loser:
    surely: [loser, match loser, "who lost*", "loser*mtgo*", "loser*name", verlierer, perdant, perdedor]
  wins1: # the games that the first player won
    surely: [
      "player 1*wins", "player a*wins", "p1*wins", "player 1*won", "player a*won", "p1*won", player 1 games,
      player a games, p1 games, player 1 score, player a score, p1 score, a wins, wins 1, wins a, games 1, games a,
      score 1, score a, home wins, home games, home score, "your*wins", my wins, "*games you won", "*games did you win",
      your score, "games won by player 1",
    ]
    probably: [wins, game wins, games won, won, w, player wins, siege]
  wins2:
    surely: [
      "player 2*wins", "player b*wins", "p2*wins", "player 2*won", "player b*won", "p2*won", player 2 games,
      player b games, p2 games, player 2 score, player b score, p2 score, b wins, wins 2, wins b, games 2, games b,
      score 2, score b, away wins, away games, away score, "*opponent*wins", "*opponent*won", "*opponent*win",
      "*opponent*score", opp wins, their wins, "games won by player 2",
    ]
    probably: [
      "your*losses", my losses, "*games you lost", "*games did you lose", "player 1*losses", "player a*losses", losses,
      game losses, games lost, lost, l, niederlagen,
    ]
  draws:
    probably: [draws, game draws, drawn games, games drawn, drawn, draw, ties, tied, d, "*draws", unentschieden]
  other: [
    id, "*match id", identifier, match, match number, "no", "table*", tisch, "*date*", datum, "*time", "*timestamp",
    zeitstempel, "*deck*", "*archetype*", "*pts", "*points*", "*record*", "*rank*", "*seed*", "*rating*", seat, pod,
    board, "event*", "tournament*", format, state, status, verification, "*note*", "*comment*", "*mail*", "*discord*",
    "player 1 id", "player 2 id", winner id, loser id, "player b losses", "player 2 losses", vs,
  ]

players:
  player: # the name on MTGO
    surely: [
      mtgo, "*mtgo*name*", "*mtgo*user*", "*mtgo*account*", "*mtgo*handle*", "*mtgo*login*", "*mtgo*nick*", mtgo id,
      "*name*mtgo*", "*magic online*", "modo*",
    ]
    probably: [
      username, user name, user, login, account, handle, screen name, ign, nickname, nick, "your username", player,
      player name, name, spieler, joueur, jugador, jogador,
    ]
  shown:
    surely: ["*name to show*", "*display name*", shown name, show as, display as, shown, public name, anzeigename]
    probably: [preferred name]
  real: # shown only if there is no column of names to show
    probably: ["*full name", "*real name", name, player name, your name, player, first name]
  zone:
    surely: ["*time zone*", zone, tz, zeitzone, fuseau horaire, zona horaria]
  deck:
    surely: [deck, "*deck name", "*name of your deck", "what deck*", "which deck*"]
    probably: ["*archetype*", "deck title", "your deck", "deck choice"]
  other: ["*discord*", "*mail*", "*arena*", "*twitch*", "*twitter*", "*paypal*", "*link*", "*url*"]
