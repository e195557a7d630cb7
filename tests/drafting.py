"""Invented cases and words for the drafts that the check's tests write."""

FERRY = "Zorawar Ferries v. Quilon Tollkeepers, (1990) 2 SCC 145"
MILLS = "Ram Singh v. State of U.P., (1985) 1 SCC 61"
STRANGER = "Kaveri Boatmen v. Nilgiri Council, (1970) 3 SCC 20"
RULE = "a ferry cannot be seized until its owner has had notice and a hearing"
SECOND = "The council must return the boat within a week and pay for every day that it was idle"
TOLL = "A toll that is not displayed at the landing cannot be recovered from any passenger"
MADE_UP = "Every ferryman must keep a spare oar at the nearest police station"


def problems(checked):
    return [(each.kind, each.level) for each in checked.problems]
