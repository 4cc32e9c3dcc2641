from domino_lessons.practice import exercise


@exercise(cases=[[], [(0, 0)], [(5, 2), (3, 3)]])
def doubles(hand):
    return sum(a == b for a, b in hand)
