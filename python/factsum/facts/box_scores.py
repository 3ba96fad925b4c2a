"""RotoWire's box scores as facts."""

from collections.abc import Iterator, Mapping
from typing import Any

from factsum.errors import InputError
from factsum.facts.cells import Fact, as_fact

STATISTICS = {
    "PTS": "points",
    "REB": "rebounds",
    "OREB": "offensive rebounds",
    "DREB": "defensive rebounds",
    "AST": "assists",
    "STL": "steals",
    "BLK": "blocks",
    "TO": "turnovers",
    "TOV": "turnovers",
    "PF": "fouls",
    "MIN": "minutes",
    "FGM": "field goals made",
    "FGA": "field goals attempted",
    "FG_PCT": "field goal percent",
    "FG3M": "threes made",
    "FG3A": "threes attempted",
    "FG3_PCT": "threes percent",
    "FTM": "free throws made",
    "FTA": "free throws attempted",
    "FT_PCT": "free throw percent",
    "WINS": "wins",
    "LOSSES": "losses",
    "PTS_QTR1": "first quarter points",
    "PTS_QTR2": "second quarter points",
    "PTS_QTR3": "third quarter points",
    "PTS_QTR4": "fourth quarter points",
}


def statistic(code: str) -> str | None:
    """The predicate for a column such as PTS, TEAM-PTS or PLAYER-PTS."""
    return STATISTICS.get(code.rpartition("-")[2])


def is_game(record: object) -> bool:
    return isinstance(record, Mapping) and "box_score" in record


def game_facts(game: Mapping[str, Any], place: str) -> Iterator[Fact]:
    """The numbers of both teams, and of everyone who played."""
    try:
        box, teams = game["box_score"], (game["home_line"], game["vis_line"])
        lines = [(f"{team['TEAM-CITY']} {team['TEAM-NAME']}", dict(team)) for team in teams]
        lines += [
            (name, {code: column.get(player) for code, column in box.items()})
            for player, name in box["PLAYER_NAME"].items()
        ]
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{place}: not a RotoWire game: {cause}") from None
    for subject, line in lines:
        for code, value in line.items():
            if (predicate := statistic(code)) and value != "N/A":
                yield as_fact((subject, predicate, value), place)
